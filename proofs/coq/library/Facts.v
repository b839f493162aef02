(** Claims, facts and rules. A rule is a test on a step, with a proof that whatever passes it is true. *)

From Coq Require Import FMapPositive.
From Featproof Require Export Terms.

Inductive claim := Sign (t : term) (s : signs) | Equal (x y : term) | Whole (t : term).

Definition holds (p : point) (c : claim) : Prop :=
  match c with
  | Sign t s => real p t /\ has s (value p t)
  | Equal x y => real p x /\ real p y /\ value p x = value p y
  | Whole t => real p t /\ whole (value p t)
  end.

(** The conclusion holds at every point at which all the assumptions hold. *)
Record sequent := Fact { assumptions : list claim; conclusion : claim }.

Definition valid (f : sequent) : Prop := forall p, Forall (holds p) (assumptions f) -> holds p (conclusion f).

(** ** What some claims show *)

Definition implies (known wanted : claim) : bool :=
  match known, wanted with
  | Sign x s, Sign y t => subset s never || subset s t && same x y
  | Sign _ s, _ => subset s never
  | Equal x u, Equal y v => same x y && same u v
  | Whole x, Whole y => same x y
  | _, _ => false
  end.

Lemma implies_sound p known wanted : implies known wanted = true -> holds p known -> holds p wanted.
Proof.
  destruct known, wanted; simpl; intros E Known; identify; try easy; destruct Known;
    try (exfalso; eapply has_nothing; eassumption). eauto using has_subset.
Qed.

Fixpoint among (known : list claim) (wanted : claim) : bool :=
  match known with [] => false | c :: rest => implies c wanted || among rest wanted end.

Lemma among_sound p known wanted : Forall (holds p) known -> among known wanted = true -> holds p wanted.
Proof. induction 1; simpl; intro; tests; eauto using implies_sound. Qed.

(** The signs that the claims leave a term, if they show that it is real. *)
Fixpoint cited (known : list claim) (t : term) : option signs :=
  let also s rest := Some (match rest with Some found => meet s found | None => s end) in
  match known with
  | [] => None
  | Sign x s :: rest => if same x t then also s (cited rest t) else cited rest t
  | Equal x y :: rest => if same x t || same y t then also any (cited rest t) else cited rest t
  | Whole _ :: rest => cited rest t
  end.

Lemma cited_sound p known t : Forall (holds p) known -> forall s, cited known t = Some s -> holds p (Sign t s).
Proof.
  induction 1 as [|[x s|x y|x] rest Hc _ IH]; simpl; intros found; [easy| | |apply IH];
    [destruct (same x t) eqn:E|destruct (same x t || same y t) eqn:E]; try apply IH;
    intros [= <-]; simpl in *; identify; (split; [tauto|]);
    (destruct (cited rest t); [apply has_meet; [|now apply IH]|]); easy || apply has_any.
Qed.

(** A number needs no premise. *)
Definition shown (known : list claim) (t : term) : option signs :=
  match t with Number q => Some (of_number q) | _ => cited known t end.

Lemma shown_sound p known t s : Forall (holds p) known -> shown known t = Some s -> holds p (Sign t s).
Proof. intro Known. destruct t; try now apply cited_sound. intros [= <-]. split; [easy|apply has_number]. Qed.

Definition shows (known : list claim) (t : term) (s : signs) : bool :=
  match shown known t with Some found => subset found s | None => false end.

Lemma shows_sound p known t s : Forall (holds p) known -> shows known t s = true -> holds p (Sign t s).
Proof.
  unfold shows. intro Known. destruct (shown known t) eqn:E; [|easy].
  destruct (shown_sound _ _ _ _ Known E). split; eauto using has_subset.
Qed.

(** Turns each test of what the claims show into what it means at a point where they hold. *)
Ltac use Known := tests; repeat match goal with
  | H : shows _ _ _ = true |- _ => apply (shows_sound _ _ _ _ Known) in H as [? ?]
  end.

(** ** Assumptions *)

Definition same_claim (c d : claim) : bool := implies c d && implies d c.

Definition union (l m : list claim) : list claim :=
  filter (fun c => negb (existsb (fun d => same_claim d c) m)) l ++ m.

Lemma union_sound p l m : Forall (holds p) (union l m) -> Forall (holds p) l /\ Forall (holds p) m.
Proof.
  unfold union. rewrite Forall_app, !Forall_forall. intros [Hl Hm]. split; [intros c Hc|easy].
  destruct (existsb (fun d => same_claim d c) m) eqn:E.
  - apply existsb_exists in E as (d & ? & E). unfold same_claim in E. tests. eauto using implies_sound.
  - apply Hl, filter_In. now rewrite E.
Qed.

Definition inherited (premises : list sequent) : list claim := fold_right union [] (map assumptions premises).

Lemma inherited_sound p premises :
  Forall valid premises -> Forall (holds p) (inherited premises) -> Forall (holds p) (map conclusion premises).
Proof. induction 1; simpl; [easy|]. intros [? ?]%union_sound. auto. Qed.

(** ** Rules *)

(** A test gives the assumptions that a claim rests on, or nothing if it does not follow. *)
Definition sound (test : list sequent -> claim -> option (list claim)) : Prop :=
  forall premises c assumed, Forall valid premises -> test premises c = Some assumed -> valid (Fact assumed c).

Record rule := Rule { test : list sequent -> claim -> option (list claim); test_sound : sound test }.

(** Most rules argue at one point, and inherit the assumptions of all their premises. *)
Definition sound_at_each_point (follows : list claim -> claim -> bool) : Prop :=
  forall p known c, Forall (holds p) known -> follows known c = true -> holds p c.

Definition inheriting (follows : list claim -> claim -> bool) (premises : list sequent) (c : claim) :=
  if follows (map conclusion premises) c then Some (inherited premises) else None.

Lemma inheriting_sound follows : sound_at_each_point follows -> sound (inheriting follows).
Proof.
  unfold inheriting. intros Sound premises c assumed Valid. destruct follows eqn:E; intros [= <-] p Assumed.
  exact (Sound _ _ _ (inherited_sound _ _ Valid Assumed) E).
Qed.

Definition pointwise follows (Sound : sound_at_each_point follows) : rule :=
  Rule (inheriting follows) (inheriting_sound follows Sound).

(** ** Steps *)

(** A step has a number, by which later steps cite it. *)
Inductive step := Step (number : positive) (by_rule : rule) (c : claim) (premises : list positive).

Definition facts := PositiveMap.t sequent.

Definition looked_up (proved : facts) (numbers : list positive) : list sequent :=
  flat_map (fun n => match PositiveMap.find n proved with Some f => [f] | None => [] end) numbers.

(** The facts that the steps prove, or the number of the first step that fails. *)
Fixpoint run (steps : list step) (proved : facts) : facts + positive :=
  match steps with
  | [] => inl proved
  | Step number r c premises :: rest =>
      match test r (looked_up proved premises) c with
      | Some assumed => run rest (PositiveMap.add number (Fact assumed c) proved)
      | None => inr number
      end
  end.

Definition all_valid (proved : facts) : Prop := forall n f, PositiveMap.find n proved = Some f -> valid f.

Lemma looked_up_valid proved numbers : all_valid proved -> Forall valid (looked_up proved numbers).
Proof.
  intro Valid. apply Forall_flat_map, Forall_forall. intros n _. destruct PositiveMap.find eqn:E; eauto.
Qed.

Lemma run_valid steps : forall before after, all_valid before -> run steps before = inl after -> all_valid after.
Proof.
  induction steps as [|[number r c premises] rest IH]; simpl; intros before after Valid; [now intros [= <-]|].
  destruct test eqn:E; [|easy]. apply IH. intros n f. destruct (Pos.eq_dec n number) as [->|].
  - rewrite PositiveMap.gss. intros [= <-]. exact (test_sound r _ _ _ (looked_up_valid _ _ Valid) E).
  - rewrite PositiveMap.gso by easy. apply Valid.
Qed.

(** The facts with these numbers, if every step passes. *)
Definition results (steps : list step) (numbers : list positive) : list sequent :=
  match run steps (PositiveMap.empty sequent) with inl proved => looked_up proved numbers | inr _ => [] end.

Lemma results_valid steps numbers : Forall valid (results steps numbers).
Proof.
  unfold results. destruct run eqn:E; [|easy]. eapply looked_up_valid, run_valid, E.
  intros n found. now rewrite PositiveMap.gempty.
Qed.
