(** The rule that two terms are equal as rational functions.

    Coq never looks for a common factor. A fraction keeps its factors apart, so that equal ones cancel, and
    wherever more must cancel the step comes with a hint, which Coq checks by multiplying out. *)

From Coq Require Import EnvRing.
From Featproof Require Export Facts.

(** ** Polynomials: those of the standard library, with whole coefficients *)

Definition polynomial := Pol Z.
Definition plus : polynomial -> polynomial -> polynomial := Padd 0%Z Z.add Zeq_bool.
Definition times : polynomial -> polynomial -> polynomial := Pmul 0%Z 1%Z Z.add Z.mul Zeq_bool.
Definition equal : polynomial -> polynomial -> bool := Peq Zeq_bool.
Definition unknown : positive -> polynomial := mk_X 0%Z 1%Z.
Definition product : list polynomial -> polynomial := fold_right times (Pc 1%Z).

Definition at_ (u : Env.Env R) : polynomial -> R := Pphi Rplus Rmult IZR u.

Local Notation equality := (Eqsth R).
Local Notation operations := (Eq_ext Rplus Rmult Ropp).
Local Notation laws := (Rth_ARth equality operations RTheory).

Lemma at_plus u x y : at_ u (plus x y) = at_ u x + at_ u y.
Proof. exact (Padd_ok equality operations laws R_rm _ _ _). Qed.

Lemma at_times u x y : at_ u (times x y) = at_ u x * at_ u y.
Proof. exact (Pmul_ok equality operations laws R_rm _ _ _). Qed.

Lemma at_equal u x y : equal x y = true -> at_ u x = at_ u y.
Proof. intro E. exact (Peq_ok equality operations R_rm _ _ E _). Qed.

Lemma at_unknown u n : at_ u (unknown n) = u n.
Proof. symmetry. exact (mkX_ok equality operations laws R_rm _ _). Qed.

Definition at_all u (l : list polynomial) : R := fold_right (fun x rest => at_ u x * rest) 1 l.

Lemma at_product u l : at_ u (product l) = at_all u l.
Proof. induction l; simpl; rewrite ?at_times; [easy|congruence]. Qed.

Lemma at_app u l m : at_all u (l ++ m) = at_all u l * at_all u m.
Proof. induction l as [|x l IH]; simpl; rewrite ?IH; ring. Qed.

(** Two lists of factors, without those that they share. *)
Fixpoint without (x : polynomial) (l : list polynomial) : option (list polynomial) :=
  match l with [] => None | y :: rest => if equal x y then Some rest else option_map (cons y) (without x rest) end.

Fixpoint apart (l m : list polynomial) : list polynomial * list polynomial :=
  match l with
  | [] => ([], m)
  | x :: l => match without x m with Some m => apart l m | None => let (l, m) := apart l m in (x :: l, m) end
  end.

Lemma without_sound u x l : forall rest, without x l = Some rest -> at_all u l = at_ u x * at_all u rest.
Proof.
  induction l as [|y l IH]; [easy|]. simpl. destruct equal eqn:E; intro rest.
  - intros [= <-]. now rewrite (at_equal u _ _ E).
  - destruct without; intros [= <-]. simpl. rewrite (IH _ eq_refl). ring.
Qed.

Lemma apart_sound u l : forall m, exists shared,
  at_all u l = shared * at_all u (fst (apart l m)) /\ at_all u m = shared * at_all u (snd (apart l m)).
Proof.
  induction l as [|x l IH]; intro m; simpl; [exists 1; lra|]. destruct without as [rest|] eqn:E.
  - rewrite (without_sound u _ _ _ E). destruct (IH rest) as (g & -> & ->). exists (at_ u x * g). lra.
  - destruct (IH m) as (g & -> & ->), (apart l m). exists g. simpl. lra.
Qed.

(** ** Fractions *)

Record fraction := Fraction { above : list polynomial; below : list polynomial }.

Definition stands_for u (v : R) (f : fraction) : Prop :=
  at_all u (below f) <> 0 /\ at_all u (above f) = v * at_all u (below f).

Definition constant (n : Z) : list polynomial := match n with 1%Z => [] | _ => [Pc n] end.

Definition fraction_sum (x y : fraction) : fraction :=
  let (x_only, y_only) := apart (below x) (below y) in
  Fraction [plus (product (above x ++ y_only)) (product (above y ++ x_only))] (below x ++ y_only).

Definition fraction_product (x y : fraction) : fraction :=
  let (top, bottom) := apart (above x ++ above y) (below x ++ below y) in Fraction top bottom.

Definition fraction_power (x : fraction) (n : Z) : fraction :=
  let repeated k l := concat (repeat l (Pos.to_nat k)) in
  match n with
  | Z0 => Fraction [] []
  | Zpos k => Fraction (repeated k (above x)) (repeated k (below x))
  | Zneg k => Fraction (repeated k (below x)) (repeated k (above x))
  end.

(** Whether [y] is [x] with something cancelled. *)
Definition reduces_to (x y : fraction) : bool :=
  let not_zero f := match f with Pc (Zpos _) => true | _ => existsb (equal f) (below x) end in
  let (l, m) := apart (above x ++ below y) (above y ++ below x) in
  forallb not_zero (below y) && equal (product l) (product m).

Lemma number_sound u q : stands_for u (Q2R q) (Fraction (constant (Qnum q)) (constant (QDen q))).
Proof.
  assert (Constant : forall n, at_all u (constant n) = IZR n) by (intros [|[]|]; cbn; ring).
  assert (IZR (QDen q) <> 0) by now apply not_0_IZR.
  split; cbn [above below]; rewrite !Constant; [easy|]. unfold Q2R. now field.
Qed.

Lemma sum_sound u v w x y : stands_for u v x -> stands_for u w y -> stands_for u (v + w) (fraction_sum x y).
Proof.
  unfold stands_for, fraction_sum. destruct (apart_sound u (below x) (below y)) as (g & Bx & By), apart.
  intros [Nx Ax] [Ny Ay]. cbn [above below fst snd] in *. split.
  - rewrite at_app. rewrite By in Ny. apply Rmult_neq_0_reg in Ny as []. auto with real.
  - cbn [at_all fold_right]. rewrite at_plus, !at_product, !at_app, Ax, Ay, Bx, By. ring.
Qed.

Lemma product_sound u v w x y :
  stands_for u v x -> stands_for u w y -> stands_for u (v * w) (fraction_product x y).
Proof.
  unfold stands_for, fraction_product. intros [Nx Ax] [Ny Ay].
  destruct (apart_sound u (above x ++ above y) (below x ++ below y)) as (g & A & B), apart as [top bottom].
  rewrite at_app in *. simpl in *. assert (N : g * at_all u bottom <> 0) by (rewrite <- B; auto with real).
  apply Rmult_neq_0_reg in N as [Ng ?]. split; [easy|]. apply (Rmult_eq_reg_l g); [|easy].
  rewrite <- A, Ax, Ay. transitivity (v * w * (g * at_all u bottom)); [rewrite <- B|]; ring.
Qed.

Lemma power_sound u v x n :
  stands_for u v x -> power_defined v (IZR n) -> stands_for u (powerRZ v n) (fraction_power x n).
Proof.
  assert (Repeated : forall l k, at_all u (concat (repeat l k)) = at_all u l ^ k).
  { induction k as [|k IH]; simpl; now rewrite ?at_app, ?IH. }
  unfold stands_for. intros [N A] Defined. destruct n as [|k|k]; simpl; [lra|..]; rewrite !Repeated, A.
  - auto using pow_nonzero, Rpow_mult_distr.
  - assert (IZR (Zneg k) < 0) by now apply IZR_lt. assert (v <> 0) by (destruct Defined as [|[[]|[]]]; lra).
    split; [apply pow_nonzero; auto with real|]. rewrite Rpow_mult_distr. field. now apply pow_nonzero.
Qed.

Lemma at_all_not_zero u l : at_all u l <> 0 <-> Forall (fun f => at_ u f <> 0) l.
Proof.
  induction l as [|f l IH]; simpl; [split; [easy|lra]|]. rewrite Forall_cons_iff, <- IH.
  split; [apply Rmult_neq_0_reg|apply Rmult_integral_contrapositive].
Qed.

Lemma reduces_sound u v x y : reduces_to x y = true -> stands_for u v x -> stands_for u v y.
Proof.
  unfold reduces_to. destruct (apart_sound u (above x ++ below y) (above y ++ below x)) as (g & L & M), apart.
  intros [Factors E%(at_equal u)]%andb_prop [N A]. split.
  - rewrite at_all_not_zero, Forall_forall in *. rewrite forallb_forall in Factors. intros f Hf%Factors.
    destruct f as [[]| |]; try (now apply not_0_IZR); apply existsb_exists in Hf as (h & ? & ->%(at_equal u)); auto.
  - rewrite !at_product, !at_app in *. simpl in *. rewrite E, <- M, A in L.
    apply (Rmult_eq_reg_r (at_all u (below x))); [lra|easy].
Qed.

(** ** Terms as fractions *)

Definition table := list (term * fraction).

Fixpoint entry (done : table) (t : term) : option fraction :=
  match done with [] => None | (x, f) :: rest => if same x t then Some f else entry rest t end.

Definition combined (f : fraction -> fraction -> fraction) (x y : option fraction) : option fraction :=
  match x, y with Some x, Some y => Some (f x y) | _, _ => None end.

Fixpoint fraction_of (done : table) (t : term) : option fraction :=
  match entry done t with Some f => Some f | None =>
    match t with
    | Number q => Some (Fraction (constant (Qnum q)) (constant (QDen q)))
    | Several Add l => fold_right (combined fraction_sum) (Some (Fraction [Pc 0%Z] [])) (map (fraction_of done) l)
    | Several Mul l => fold_right (combined fraction_product) (Some (Fraction [] [])) (map (fraction_of done) l)
    | Power x (Number (n # 1)) => option_map (fun f => fraction_power f n) (fraction_of done x)
    | _ => None
    end
  end.

(** A hint writes a polynomial as a term, with [Var n] for the step's unknown at place [n]. *)
Fixpoint polynomial_of (t : term) : polynomial :=
  match t with
  | Number q => Pc (Qnum q)
  | Var n => unknown (Pos.of_succ_nat n)
  | Several Add l => fold_right plus (Pc 0%Z) (map polynomial_of l)
  | Several Mul l => product (map polynomial_of l)
  | Power x (Number q) => product (repeat (polynomial_of x) (Z.to_nat (Qnum q)))
  | _ => Pc 0%Z
  end.

Inductive hint :=
  | Use (x y : term)                            (* put y for x, by a cited equation *)
  | Keep (t : term)                             (* t comes up again, so work it out once *)
  | Reduce (t : term) (top bottom : list term). (* t in lowest terms, as factors *)

Definition taken (known : list claim) (done : table) (h : hint) : table :=
  match h with
  | Use x y => match fraction_of done y with Some f => if among known (Equal x y) then [(x, f)] else [] | None => [] end
  | Keep t => match fraction_of done t with Some f => [(t, f)] | None => [] end
  | Reduce t top bottom =>
      let lowest := Fraction (map polynomial_of top) (map polynomial_of bottom) in
      match fraction_of done t with Some f => if reduces_to f lowest then [(t, lowest)] else [] | None => [] end
  end ++ done.

Fixpoint of_unknowns (first : positive) (unknowns : list term) : table :=
  match unknowns with [] => [] | t :: rest => (t, Fraction [unknown first] []) :: of_unknowns (Pos.succ first) rest end.

(** The sum of each multiplier times the numerator of a term that is cited as 0. *)
Fixpoint vanishing (known : list claim) (done : table) (multiples : list (term * term)) : polynomial :=
  match multiples with
  | [] => Pc 0%Z
  | (multiplier, zero) :: rest =>
      match fraction_of done zero, shows known zero eq0 with
      | Some f, true => plus (times (polynomial_of multiplier) (product (above f))) (vanishing known done rest)
      | _, _ => Pc 0%Z
      end
  end.

Section AtPoint.
  Variables (p : point) (u : Env.Env R) (known : list claim).
  Hypothesis Known : Forall (holds p) known.

  Definition correct : table -> Prop := Forall (fun '(t, f) => real p t -> stands_for u (value p t) f).

  Lemma entry_sound done t f : correct done -> entry done t = Some f -> real p t -> stands_for u (value p t) f.
  Proof. induction 1 as [|[x g]]; simpl; [easy|]. destruct same eqn:E; identify; [now intros [= <-]|easy]. Qed.

  Lemma fraction_of_sound done t :
    correct done -> forall f, fraction_of done t = Some f -> real p t -> stands_for u (value p t) f.
  Proof.
    intro Correct. induction t as [q| | |op l IH| |x y IH _|]; intro found; cbn [fraction_of];
      destruct entry eqn:Entry; try (intros [= <-]; now apply (entry_sound done)); try easy; clear Entry.
    - intros [= <-] _. apply number_sound.
    - destruct op; try easy; revert found; induction IH as [|x l Hx _ Hl]; intro found; simpl in *.
      1, 3: intros [= <-] _; split; cbn; lra.
      all: destruct (fraction_of done x); [|easy]; destruct (fold_right (combined _)); intros [= <-] [];
        auto using sum_sound, product_sound.
    - destruct y as [[n []]| | | | | |]; try easy. destruct (fraction_of done x); intros [= <-] (? & _ & Defined).
      cbn [value] in *. rewrite Q2R_integer in *. rewrite power_whole. auto using power_sound.
  Qed.

  Lemma taken_sound done h : correct done -> correct (taken known done h).
  Proof.
    intro Correct. apply Forall_app. split; [|easy].
    destruct h; cbv zeta; (destruct fraction_of eqn:Found; [|constructor]);
      pose proof (fraction_of_sound _ _ Correct _ Found).
    - destruct among eqn:E; [|easy]. apply (among_sound _ _ _ Known) in E as (? & ? & E).
      constructor; [rewrite E|]; auto.
    - auto.
    - destruct reduces_to eqn:E; [|easy]. constructor; eauto using reduces_sound.
  Qed.

  Lemma vanishing_sound done multiples : correct done -> at_ u (vanishing known done multiples) = 0.
  Proof.
    intro Correct. induction multiples as [|[multiplier zero] rest IH]; [easy|]. cbn [vanishing].
    destruct fraction_of eqn:Found; [|easy]. destruct shows eqn:E; [|easy]. use Known. as_inequalities.
    apply fraction_of_sound in Found as [_ A]; auto. rewrite at_plus, at_times, at_product, IH, A. nra.
  Qed.
End AtPoint.

Lemma unknowns_correct p unknowns : forall first, exists u, correct p u (of_unknowns first unknowns).
Proof.
  intro first. exists (fun n => value p (nth (Pos.to_nat n - Pos.to_nat first) unknowns Pi)).
  set (u := fun _ : positive => _).
  assert (Hu : forall k n, (Pos.to_nat n = k + Pos.to_nat first)%nat -> u n = value p (nth k unknowns Pi)).
  { intros k n E. unfold u. do 2 f_equal. lia. }
  clearbody u. revert first Hu. induction unknowns as [|t rest IH]; intros first Hu; constructor.
  - intros _. split; cbn [above below at_all fold_right]; rewrite ?at_unknown, ?(Hu 0%nat first); simpl; lra || lia.
  - apply IH. intros k n E. apply (Hu (S k)). lia.
Qed.

(** The numerator of the difference, times [scale], is a sum of multiples of terms that are 0. *)
Definition identity unknowns hints (scale : positive) multiples (known : list claim) (c : claim) : bool :=
  match c with
  | Equal x y =>
      shows known x any && shows known y any && (same x y ||
        let done := fold_left (taken known) hints (of_unknowns 1 unknowns) in
        match fraction_of done (minus x y) with
        | Some f => equal (product (Pc (Zpos scale) :: above f)) (vanishing known done multiples)
        | None => false
        end)
  | _ => false
  end.

Lemma identity_sound unknowns hints scale multiples : sound_at_each_point (identity unknowns hints scale multiples).
Proof.
  intros p known [|x y|] Known E; try easy. apply andb_prop in E as [? [E|E]%orb_prop]; use Known; [now identify|].
  repeat split; try easy. destruct (unknowns_correct p unknowns 1) as [u Correct].
  assert (Done : correct p u (fold_left (taken known) hints (of_unknowns 1 unknowns))).
  { rewrite <- fold_left_rev_right. induction (rev hints); simpl; auto using taken_sound. }
  cbv zeta in E. destruct fraction_of as [f|] eqn:Found; [|easy].
  apply (fraction_of_sound _ _ _ _ Done) in Found as [N A]; [|now apply real_minus].
  apply (at_equal u) in E. rewrite (vanishing_sound p), at_product in E by easy.
  apply Rmult_integral in E as [E|E]; [now apply (eq_IZR (Zpos scale) 0) in E|].
  change (at_all u (above f) = 0) in E. rewrite A, value_minus in E. apply Rmult_integral in E as []; lra.
Qed.

Definition by_identity unknowns hints scale multiples := pointwise _ (identity_sound unknowns hints scale multiples).
