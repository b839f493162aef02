(** From proved facts to a claim as a mathematician writes it, or to its negation. *)

From Coq Require Import FunctionalExtensionality.
From Featproof Require Export Facts.

(** ** A term's value in the usual notation: x - y, x / y, x ^ 2, sqrt x

    This follows the claim's printer case by case, so that Coq sees the two to be the same by computing. *)

Definition written_number (q : Q) : R :=
  match q with n # 1 => IZR n | Zneg n # d => - (IZR (Zpos n) / IZR (Zpos d)) | n # d => IZR n / IZR (Zpos d) end.

Definition written_power (x : R) (k : Q) : R :=
  match k with
  | 1 # 2 => sqrt x
  | -1 # 1 => / x
  | Zneg n # 1 => / x ^ Pos.to_nat n
  | n # 1 => x ^ Z.to_nat n
  | _ => power x (written_number k)
  end.

Definition negated (l : list term) : bool := match l with t :: _ :: _ => same t (integer (-1)) | _ => false end.

Definition with_minus (l : list R) : list R := match l with _ :: x :: rest => - x :: rest | _ => l end.

Definition from_the_left (f : R -> R -> R) (none : R) (l : list R) : R :=
  match l with [] => none | first :: rest => fold_left f rest first end.

Fixpoint written (p : point) (t : term) : R :=
  match t with
  | Number q => written_number q
  | Var n => p n
  | Pi => PI
  | Several Add l => from_the_left Rplus 0 (map (written p) l)
  | Several Mul l => from_the_left Rmult 1 (if negated l then with_minus (map (written p) l) else map (written p) l)
  | Several op l => joined op (map (written p) l)
  | Unary f x => applied f (written p x)
  | Power x (Number k) => written_power (written p x) k
  | Power x y => power (written p x) (written p y)
  | Xlog x y => written p x * ln (written p y)
  end.

Lemma written_number_value q : written_number q = Q2R q.
Proof. unfold Q2R. destruct q as [[|n|n] []]; simpl; try change (IZR (Zneg n)) with (- IZR (Zpos n)); lra. Qed.

Lemma written_power_value x k : written_power x k = power x (Q2R k).
Proof.
  destruct k as [[|[]|[]] [|[]|]]; cbn [written_power]; rewrite ?written_number_value; try apply sqrt_power;
    rewrite ?Q2R_integer, ?power_whole; try reflexivity. simpl. now rewrite Rmult_1_r.
Qed.

Lemma sum_from_the_left l : from_the_left Rplus 0 l = joined Add l.
Proof. destruct l as [|v l]; [easy|]. revert v. induction l as [|w l IH]; simpl in *; intro; rewrite ?IH; ring. Qed.

Lemma product_from_the_left l : from_the_left Rmult 1 l = joined Mul l.
Proof. destruct l as [|v l]; [easy|]. revert v. induction l as [|w l IH]; simpl in *; intro; rewrite ?IH; ring. Qed.

Lemma written_value p t : written p t = value p t.
Proof.
  induction t as [| | |op l IH| |x y IHx IHy|]; cbn [written value]; auto using written_number_value; try congruence.
  - rewrite (map_ext_Forall _ _ IH). destruct op; rewrite ?sum_from_the_left, ?product_from_the_left; try easy.
    destruct negated eqn:E; [|easy]. destruct l as [|t [|u rest]]; try easy.
    apply same_eq in E as ->. simpl. rewrite Q2R_integer. ring.
  - rewrite <- IHy, <- IHx. destruct y; try easy. cbn [written]. now rewrite written_power_value, written_number_value.
Qed.

(** ** Propositions *)

Inductive connective := And | Or | Implies | Iff.

(** A relation is given by the signs that it allows the difference of its sides. *)
Inductive proposition :=
  | Relation (x : term) (s : signs) (y : term)
  | PowerDefined (x y : term)
  | Not (A : proposition)
  | Logic (op : connective) (A B : proposition).

Definition related (s : signs) (x y : R) : Prop :=
  match s with
  | Signs true false false => x < y
  | Signs true true false => x <= y
  | Signs false true false => x = y
  | Signs true false true => x <> y
  | Signs false true true => x >= y
  | Signs false false true => x > y
  | Signs true true true => True
  | Signs false false false => False
  end.

Lemma related_has s x y : related s x y <-> has s (x - y).
Proof. by_signs; destruct s as [[] [] []]; simpl; split; easy || lra. Qed.

Fixpoint truth (p : point) (P : proposition) : Prop :=
  match P with
  | Relation x s y => related s (written p x) (written p y)
  | PowerDefined x y => power_defined (written p x) (written p y)
  | Not A => ~ truth p A
  | Logic And A B => truth p A /\ truth p B
  | Logic Or A B => truth p A \/ truth p B
  | Logic Implies A B => truth p A -> truth p B
  | Logic Iff A B => truth p A <-> truth p B
  end.

(** Parts are read from the left, and one that is not reached need not be real. *)
Fixpoint defined (p : point) (P : proposition) : Prop :=
  match P with
  | Relation x _ y => real p x /\ real p y
  | PowerDefined _ _ => True
  | Not A => defined p A
  | Logic (And | Implies) A B => defined p A /\ (truth p A -> defined p B)
  | Logic Or A B => defined p A /\ (~ truth p A -> defined p B)
  | Logic Iff A B => defined p A /\ defined p B
  end.

(** ** The conditions for being defined, each once, in the printer's order *)

Scheme Equality for connective.
Scheme Equality for signs.

Fixpoint same_proposition (P Q : proposition) : bool :=
  match P, Q with
  | Relation x s u, Relation y t v => signs_beq s t && same x y && same u v
  | PowerDefined x u, PowerDefined y v => same x y && same u v
  | Not A, Not B => same_proposition A B
  | Logic o A C, Logic op B D => connective_beq o op && same_proposition A B && same_proposition C D
  | _, _ => false
  end.

Lemma same_proposition_eq P : forall Q, same_proposition P Q = true -> P = Q.
Proof.
  induction P; intros [] E; cbn [same_proposition] in E; identify; f_equal;
    auto using internal_signs_dec_bl, internal_connective_dec_bl.
Qed.

Definition fresh (l m : list proposition) := filter (fun P => negb (existsb (same_proposition P) l)) m.
Definition extended (l m : list proposition) := l ++ fresh l m.
Definition extended_if (A : proposition) (l m : list proposition) := extended l (map (Logic Implies A) (fresh l m)).

Definition sign_needed (x : term) (s : signs) : list proposition :=
  if subset any s || shows [] x s then [] else [Relation x s (integer 0)].

Fixpoint term_needs (t : term) : list proposition :=
  match t with
  | Number _ | Var _ | Pi => []
  | Several _ l => fold_left extended (map term_needs l) []
  | Unary f x => extended (term_needs x) (sign_needed x (argument_signs f))
  | Power x (Number k) => extended (term_needs x) (sign_needed x (base_signs k))
  | Power x y => extended (extended (term_needs x) (term_needs y)) [PowerDefined x y]
  | Xlog x y =>
      if same x y then extended (term_needs x) (sign_needed x ge0)
      else extended_if (Relation x ne0 (integer 0)) (term_needs x) (extended (term_needs y) (sign_needed y gt0))
  end.

Fixpoint needs (P : proposition) : list proposition :=
  match P with
  | Relation x _ y => extended (term_needs x) (term_needs y)
  | PowerDefined _ _ => []
  | Not A => needs A
  | Logic (And | Implies) A B => extended_if A (needs A) (needs B)
  | Logic Or A B => extended_if (Not A) (needs A) (needs B)
  | Logic Iff A B => extended (needs A) (needs B)
  end.

Section Needs.
  Variable p : point.
  Notation met := (Forall (truth p)).

  Lemma fresh_met l m : met l -> met (fresh l m) <-> met m.
  Proof.
    unfold fresh. rewrite !Forall_forall. intro Met. split; [|intros All P []%filter_In; auto]. intros Fresh P ?.
    destruct (existsb (same_proposition P) l) eqn:E; [|apply Fresh, filter_In; now rewrite E].
    apply existsb_exists in E as (? & ? & ->%same_proposition_eq). auto.
  Qed.

  Lemma extended_met l m : met (extended l m) <-> met l /\ met m.
  Proof. unfold extended. rewrite Forall_app. pose proof (fresh_met l m). tauto. Qed.

  Lemma extended_if_met A l m : met (extended_if A l m) <-> met l /\ (truth p A -> met m).
  Proof.
    unfold extended_if. rewrite extended_met, Forall_map. pose proof (fresh_met l m).
    enough (Forall (fun B => truth p (Logic Implies A B)) (fresh l m) <-> (truth p A -> met (fresh l m))) by tauto.
    clear. rewrite !Forall_forall. simpl. split; auto.
  Qed.

  Lemma sign_needed_met x s : met (sign_needed x s) <-> has s (value p x).
  Proof.
    unfold sign_needed. destruct (subset any s || shows [] x s) eqn:E.
    - split; [intros _|easy]. use (Forall_nil (holds p)); eauto using has_subset, has_any.
    - rewrite Forall_cons_iff. simpl. rewrite related_has, written_value, Rminus_0_r. intuition.
  Qed.

  Lemma term_needs_met t : met (term_needs t) <-> real p t.
  Proof.
    induction t as [| | |op l IH|f x IH|x y IHx IHy|x y IHx IHy]; cbn [term_needs real].
    1-3: split; constructor.
    - enough (General : forall m, met (fold_left extended (map term_needs l) m) <-> met m /\ real p (Several op l))
        by (rewrite General; intuition).
      induction IH as [|x l Hx _ Hl]; intro m; simpl in *; rewrite ?Hl, ?extended_met; tauto.
    - now rewrite extended_met, sign_needed_met, IH.
    - assert (met (extended (extended (term_needs x) (term_needs y)) [PowerDefined x y]) <-> real p (Power x y)).
      { rewrite !extended_met, Forall_cons_iff. simpl. rewrite !written_value. intuition. }
      destruct y; try easy. rewrite extended_met, sign_needed_met, <- base_signs_spec. simpl. tauto.
    - destruct (same x y) eqn:E; identify.
      + rewrite extended_met, sign_needed_met, has_ge0, IHy. destruct (Req_dec (value p y) 0); intuition lra.
      + rewrite extended_if_met, extended_met, sign_needed_met, has_gt0, IHx, IHy. simpl. rewrite written_value.
        destruct (Req_dec (value p x) 0); tauto.
  Qed.

  Lemma needs_met P : met (needs P) <-> defined p P.
  Proof.
    induction P as [| | |[]]; cbn [needs defined]; rewrite ?extended_if_met, ?extended_met, ?term_needs_met; simpl; easy || tauto.
  Qed.
End Needs.

(** ** Statements *)

Inductive kind := Count | CountOrZero | AnyReal.

Record statement := Statement { kinds : list (nat * kind); givens : list proposition; goal : proposition }.

Definition of_kind (v : R) (k : kind) : list Prop :=
  match k with
  | Count => [whole v /\ v >= 1]
  | CountOrZero => [whole v /\ v >= 0]
  | AnyReal => []
  end.

Definition hypotheses (s : statement) (p : point) : list Prop :=
  flat_map (fun '(n, k) => of_kind (p n) k) (kinds s) ++ map (truth p) (flat_map (fun P => needs P ++ [P]) (givens s)).

Definition meaning (s : statement) (p : point) : Prop :=
  fold_right (fun A B : Prop => A -> B) (fold_right and (truth p (goal s)) (map (truth p) (needs (goal s)))) (hypotheses s p).

Definition all_of : list proposition -> proposition := fold_right (Logic And) (Relation (integer 0) eq0 (integer 0)).
Definition itself (A : Prop) : Prop := A.
Definition has_kind (p : point) '(n, k) : Prop := Forall itself (of_kind (p n) k).
Definition real_and_true p P := defined p P /\ truth p P.

Lemma meaning_spec s p :
  meaning s p <-> (Forall (has_kind p) (kinds s) -> real_and_true p (all_of (givens s)) -> real_and_true p (goal s)).
Proof.
  assert (Arrows : forall l C, fold_right (fun A B : Prop => A -> B) C l <-> (Forall itself l -> C)).
  { intros l C. induction l; simpl; rewrite ?Forall_cons_iff; unfold itself in *; intuition. }
  assert (Ands : forall l C, fold_right and C (map (truth p) l) <-> Forall (truth p) l /\ C).
  { intros l C. induction l; simpl; rewrite ?Forall_cons_iff; intuition. }
  assert (Givens : Forall (truth p) (flat_map (fun P => needs P ++ [P]) (givens s)) <-> real_and_true p (all_of (givens s))).
  { unfold real_and_true. induction (givens s) as [|P l IH]; simpl; [easy|].
    rewrite !Forall_app, Forall_cons_iff, needs_met, IH. intuition. }
  assert (Kinds : Forall itself (flat_map (fun '(n, k) => of_kind (p n) k) (kinds s)) <-> Forall (has_kind p) (kinds s)).
  { rewrite Forall_flat_map. split; apply Forall_impl; now intros []. }
  unfold meaning, hypotheses. rewrite Arrows, Ands, needs_met, Forall_app, Forall_map, Kinds, <- Givens.
  unfold real_and_true, itself. tauto.
Qed.

(** ** Reading a proposition, with what the facts say of each relation *)

Definition difference (x y : term) : term := if same y (integer 0) then x else minus x y.

Section Reading.
  Variables (proved : list sequent) (at_point : values).

  Definition usable (path : list claim) : list claim :=
    path ++ map conclusion (filter (fun f => forallb (among path) (assumptions f)) proved).

  (** Every way of reading [P] that the facts leave open passes [yes] or [no], by the truth that it ends in.
      Each relation on the way is shown to be real, unless that is [presumed]. *)
  Fixpoint read (presumed : bool) (P : proposition) (yes no : list claim -> bool) (path : list claim) : bool :=
    match P with
    | Relation x s y =>
        let t := substitute at_point (difference x y) in
        match shown (usable (if presumed then Sign t any :: path else path)) t with
        | Some open =>
            (subset (meet open s) never || yes (Sign t s :: path))
            && (subset (meet open (others s)) never || no (Sign t (others s) :: path))
        | None => false
        end
    | PowerDefined _ _ => false
    | Not A => read presumed A no yes path
    | Logic And A B => read presumed A (read presumed B yes no) no path
    | Logic Or A B => read presumed A yes (read presumed B yes no) path
    | Logic Implies A B => read presumed A (read presumed B yes no) yes path
    | Logic Iff A B => read presumed A (read presumed B yes no) (read presumed B no yes) path
    end.

  Variable p : point.
  Hypotheses (Valid : Forall valid proved) (Real : Forall (fun one => real p (snd one)) at_point).
  Let there := moved at_point p.

  Lemma usable_sound path : Forall (holds p) path -> Forall (holds p) (usable path).
  Proof.
    intro Path. apply Forall_app. split; [easy|]. apply Forall_map, Forall_forall. intros f [Hf Met]%filter_In.
    rewrite forallb_forall in Met. apply (proj1 (Forall_forall _ _) Valid f Hf), Forall_forall. eauto using among_sound.
  Qed.

  Definition passes (test : list claim -> bool) : Prop := exists path, Forall (holds p) path /\ test path = true.

  Lemma read_sound presumed P : forall yes no, passes (read presumed P yes no) -> (presumed = true -> defined there P) ->
    defined there P /\ (truth there P /\ passes yes \/ ~ truth there P /\ passes no).
  Proof.
    induction P as [x s y| |A IH|op A IHA B IHB]; intros yes no Passes Presumed.
    - destruct Passes as (path & Path & E). cbn [read] in E. set (t := substitute _ _) in E.
      assert (Same : (real p t <-> defined there (Relation x s y)) /\ value p t = value there x - value there y).
      { unfold t, difference. rewrite real_substitute, value_substitute by easy. destruct same eqn:Zero; identify.
        - simpl. rewrite Q2R_integer. split; [tauto|]. unfold there. ring.
        - now rewrite real_minus, value_minus. }
      destruct Same as [<- Value], shown as [open|] eqn:Open; [|easy]. apply (shown_sound p) in Open as [? Open].
      2: apply usable_sound; destruct presumed; [constructor|]; auto; split; [|apply has_any]; clear E Open Value.
      2: apply real_substitute; [easy|]; unfold difference; destruct same; [|apply real_minus]; now apply Presumed.
      split; [easy|]. cbn [truth]. rewrite related_has, !written_value, <- Value. apply andb_prop in E as [Yes No].
      destruct (bool_dec (allows s (sign_of (value p t))) true) as [Has|Has]; [left|right; pose proof (has_others _ _ Has)];
        (split; [easy|]); [apply orb_prop in Yes as [E|E]|apply orb_prop in No as [E|E]];
        try (now destruct (has_nothing _ (value p t) E); apply has_meet); (eexists; split; [|exact E]); now constructor.
    - now destruct Passes.
    - specialize (IH no yes Passes Presumed). simpl. tauto.
    - destruct op; apply IHA in Passes as [? [[? Passes]|[? Passes]]]; simpl in *; try tauto; apply IHB in Passes; tauto.
  Qed.
End Reading.

Definition always (_ : list claim) := true.
Definition impossible (_ : list claim) := false.

(** ** Proving *)

Definition kind_claims '(n, k) : list claim :=
  let x := Var n in
  match k with
  | Count => [Whole x; Sign x gt0; Sign (minus x (integer 1)) ge0]
  | CountOrZero => [Whole x; Sign x ge0]
  | AnyReal => []
  end.

Lemma kind_claims_hold p one : has_kind p one -> Forall (holds p) (kind_claims one).
Proof.
  destruct one as [n []]; simpl; try easy; intros Kind%Forall_inv; unfold itself in Kind; repeat constructor;
    rewrite ?value_minus; as_inequalities; simpl; rewrite ?Q2R_integer; easy || lra.
Qed.

Definition proves (proved : list sequent) (s : statement) : bool :=
  read proved [] true (all_of (givens s)) (read proved [] false (goal s) always impossible) always
    (flat_map kind_claims (kinds s)).

Theorem proof_sound steps numbers s :
  proves (results steps numbers) s = true -> forall l, meaning s (fun n => nth n l 0).
Proof.
  intros E l. generalize (fun n => nth n l 0). intro p. apply meaning_spec. intros Kinds [Defined Given].
  pose proof (read_sound _ [] p (results_valid steps numbers) (Forall_nil _)) as Read. change (moved [] p) with p in Read.
  edestruct Read as [_ [[_ Goal]|[]]]; [eexists; split; [|exact E]|easy| |easy].
  - apply Forall_flat_map. revert Kinds. apply Forall_impl, kind_claims_hold.
  - now apply Read in Goal as [? [[]|(_ & ? & _ & ?)]].
Qed.

(** ** Refuting *)

Definition is_of_kind (at_point : values) '(n, k) : bool :=
  match chosen at_point n with
  | Number q =>
      let is_whole := if as_whole q then true else false in
      let sign q s := subset (of_number q) s in
      match k with
      | Count => is_whole && sign (q - 1)%Q ge0
      | CountOrZero => is_whole && sign q ge0
      | AnyReal => true
      end
  | _ => false
  end.

Lemma is_of_kind_sound at_point p one : is_of_kind at_point one = true -> has_kind (moved at_point p) one.
Proof.
  destruct one as [n k]. unfold is_of_kind, has_kind, moved. destruct chosen as [q| | | | | |]; try easy. cbv zeta.
  assert (Whole : (if as_whole q then true else false) = true -> whole (Q2R q)).
  { destruct (whole_spec q) as [m|]; [now exists m|easy]. }
  destruct k; intro E; tests; cbn [value of_kind]; auto; apply Forall_cons; auto; unfold itself;
    repeat match goal with H : subset _ _ = true |- _ => apply (fun H => has_subset _ _ _ H (has_number _)) in H end;
    as_inequalities; rewrite ?Q2R_minus, ?Q2R_integer in *; try split; auto; lra.
Qed.

Definition as_values (numbers : list Q) : values := combine (seq 0 (length numbers)) (map Number numbers).

Definition refutes (proved : list sequent) (s : statement) (numbers : list Q) : bool :=
  let at_point := as_values numbers in
  forallb (is_of_kind at_point) (kinds s)
  && read proved at_point false (all_of (givens s)) always impossible []
  && read proved at_point true (goal s) impossible always [].

Theorem refutation_sound steps numbers s at_point : refutes (results steps numbers) s at_point = true ->
  ~ meaning s (fun n => written (fun _ => 0) (chosen (as_values at_point) n)).
Proof.
  intros [[Kinds Given]%andb_prop Goal]%andb_prop. set (p := fun _ : nat => 0).
  replace (fun n => written p _) with (moved (as_values at_point) p) by (extensionality n; now rewrite written_value).
  assert (Real : Forall (fun one => real p (snd one)) (as_values at_point)).
  { apply Forall_forall. now intros [n t] (q & <- & _)%in_combine_r%in_map_iff. }
  pose proof (read_sound _ _ p (results_valid steps numbers) Real) as Read. rewrite meaning_spec. intros [Defined True].
  - rewrite forallb_forall in Kinds. apply Forall_forall. auto using is_of_kind_sound.
  - edestruct Read as [? [[]|(_ & ? & _ & ?)]]; [exists []; split; [|exact Given]|..]; easy.
  - edestruct Read as [_ [(_ & ? & _ & ?)|[]]]; [exists []; split; [|exact Goal]|..]; easy.
Qed.
