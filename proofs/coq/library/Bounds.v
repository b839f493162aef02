(** The two rules that enclose a term: digits and boxes. The bounds are those of the Interval library.

    They are computed on Coq's own integers, so that no axiom on machine words or floats comes in. *)

From Interval Require Xreal Interval Specific_stdz Specific_ops Float_full.
From Featproof Require Export Facts Slopes.

Local Set Bullet Behavior "Strict Subproofs". (* Interval turns it off *)

Module F := Specific_ops.SpecificFloat Specific_stdz.StdZRadix2.
Module I := Float_full.FloatIntervalFull F.

Definition inside (i : I.type) (v : R) : Prop := Interval.contains (I.convert i) (Xreal.Xreal v).

(** Where a function has no value, Interval gives the interval that holds everything. *)
Lemma inside_everything i v : Interval.contains (I.convert i) Xreal.Xnan -> inside i v.
Proof. unfold inside. now destruct (I.convert i). Qed.

Lemma inside_between i j u v w : inside i u -> inside j v -> u <= w <= v -> inside (I.join i j) w.
Proof. intros. apply (Interval.contains_connected _ u v); [apply I.join_correct; auto..|easy]. Qed.

Definition signs_in (i : I.type) : signs :=
  match I.sign_strict i with Xreal.Xlt => lt0 | Xreal.Xeq => eq0 | Xreal.Xgt => gt0 | Xreal.Xund => any end.

Lemma signs_in_sound i v : inside i v -> has (signs_in i) v.
Proof.
  unfold signs_in. intro Inside. pose proof (I.sign_strict_correct i) as Sign.
  destruct I.sign_strict; as_inequalities; apply Sign in Inside; simpl in Inside; easy || congruence.
Qed.

Section Enclosing.
  Variable precision : F.precision.

  Definition of_integer := I.fromZ precision.
  Definition quotient := I.div precision.
  Definition sum := I.add precision.
  Definition product := I.mul precision.
  Definition logarithm := I.ln precision.

  Definition of_Q (q : Q) := quotient (of_integer (Qnum q)) (of_integer (QDen q)).

  (** (x + y ± |x - y|) / 2 *)
  Definition extreme (sign : Z) (i j : I.type) :=
    product (of_Q (1 # 2)) (sum (sum i j) (product (of_integer sign) (I.abs (I.sub precision i j)))).

  Definition raised (i j : I.type) :=
    if subset (signs_in i) eq0 && subset (signs_in j) gt0 then i else I.exp precision (product j (logarithm i)).

  Lemma inside_integer n : inside (of_integer n) (IZR n).
  Proof. apply I.fromZ_correct. Qed.

  Lemma inside_sum i j u v : inside i u -> inside j v -> inside (sum i j) (u + v).
  Proof. apply I.add_correct. Qed.

  Lemma inside_product i j u v : inside i u -> inside j v -> inside (product i j) (u * v).
  Proof. apply I.mul_correct. Qed.

  Lemma inside_Q q : inside (of_Q q) (Q2R q).
  Proof.
    pose proof (I.div_correct precision _ _ _ _ (inside_integer (Qnum q)) (inside_integer (QDen q))) as H.
    simpl in H. unfold Xreal.Xdiv' in H. destruct Xreal.is_zero; [now apply inside_everything|exact H].
  Qed.

  Lemma inside_logarithm i v : inside i v -> inside (logarithm i) (ln v).
  Proof.
    intros H%(I.ln_correct precision). simpl in H. unfold Xreal.Xln' in H.
    destruct Xreal.is_positive; [exact H|now apply inside_everything].
  Qed.

  Lemma inside_extreme sign i j u v :
    inside i u -> inside j v -> inside (extreme sign i j) (Q2R (1 # 2) * (u + v + IZR sign * Rabs (u - v))).
  Proof.
    intros Hu Hv. pose proof (I.abs_correct _ _ (I.sub_correct precision _ _ _ _ Hu Hv)).
    unfold extreme. auto using inside_product, inside_sum, inside_Q, inside_integer.
  Qed.

  Lemma inside_raised i j u v : inside i u -> inside j v -> inside (raised i j) (power u v).
  Proof.
    intros Hu Hv. unfold raised. destruct (subset (signs_in i) eq0 && subset (signs_in j) gt0) eqn:E.
    - apply andb_prop in E as [Zero Above].
      apply (fun H => has_subset _ _ _ H (signs_in_sound _ _ Hu)) in Zero.
      apply (fun H => has_subset _ _ _ H (signs_in_sound _ _ Hv)) in Above. as_inequalities. subst. now rewrite power_zero.
    - pose proof (I.exp_correct precision _ _ (I.mul_correct precision _ _ _ _ Hv (I.ln_correct precision _ _ Hu))) as H.
      simpl in H. unfold Xreal.Xln' in H.
      destruct (Xreal.is_positive_spec u); [now rewrite power_positive|now apply inside_everything].
  Qed.

  Lemma inside_whole_power i v n : inside i v -> inside (I.power_int precision i n) (powerRZ v n).
  Proof.
    intros H%(I.power_int_correct precision n). destruct n; try exact H. simpl in H.
    destruct Xreal.is_zero; [now apply inside_everything|exact H].
  Qed.

  Lemma inside_root i v : inside i v -> inside (I.sqrt precision i) (sqrt v).
  Proof. apply I.sqrt_correct. Qed.

  (** A box gives some variables a least and a greatest value. *)
  Definition box := list (nat * Q * Q).
  Definition in_box (p : point) : box -> Prop := Forall (fun '(n, low, high) => Q2R low <= p n <= Q2R high).

  Fixpoint side (b : box) (n : nat) : I.type :=
    match b with
    | [] => I.nai
    | (m, low, high) :: rest => if (m =? n)%nat then I.join (of_Q low) (of_Q high) else side rest n
    end.

  Fixpoint enclose (b : box) (t : term) : I.type :=
    match t with
    | Number q => of_Q q
    | Var n => side b n
    | Pi => I.pi precision
    | Several op l =>
        let parts := map (enclose b) l in
        match op with
        | Add => fold_right sum (of_integer 0) parts
        | Mul => fold_right product (of_integer 1) parts
        | Max => fold_left (extreme 1) (tl parts) (hd (of_integer 0) parts)
        | Min => fold_left (extreme (-1)) (tl parts) (hd (of_integer 0) parts)
        end
    | Unary Abs x => I.abs (enclose b x)
    | Unary Exp x => I.exp precision (enclose b x)
    | Unary Log x => logarithm (enclose b x)
    | Unary Positive x => enclose b x
    | Power x (Number (n # 1)) => I.power_int precision (enclose b x) n
    | Power x (Number (1 # 2)) => I.sqrt precision (enclose b x)
    | Power x y => raised (enclose b x) (enclose b y)
    | Xlog x y =>
        let i := enclose b x in
        if subset (signs_in i) eq0 then i
        else if same x y && negb (subset (signs_in i) gt0)
        then I.join (product (of_integer (-2)) (I.sqrt precision i)) (product i i)
        else product i (logarithm (enclose b y))
    end.

  Lemma enclose_sound p b t : in_box p b -> inside (enclose b t) (value p t).
  Proof.
    intro Box. induction t as [q|n| |op l IH|f x IH|x y IHx IHy|x y IHx IHy]; cbn [enclose value].
    - apply inside_Q.
    - induction Box as [|[[m low] high]]; cbn [side]; [easy|].
      destruct (Nat.eqb_spec m n) as [->|]; eauto using inside_between, inside_Q.
    - apply I.pi_correct.
    - assert (Parts : Forall2 inside (map (enclose b) l) (map (value p) l)) by (induction IH; now constructor).
      clear IH. destruct op; cbn [joined].
      1, 2: induction Parts; cbn [fold_right]; auto using inside_integer, inside_sum, inside_product.
      all: destruct Parts as [|i v rest vs First Rest]; [apply inside_integer|]; cbn [hd tl]; revert i v First;
        induction Rest as [|j w rest vs Next _ IH]; intros i v First; [easy|]; apply IH;
        refine (eq_ind _ _ (inside_extreme _ _ _ _ _ First Next) _ _);
        unfold Q2R, Rmax, Rmin; simpl; destruct Rle_dec; split_Rabs; lra.
    - destruct f; [exact (I.abs_correct _ _ IH)|exact (I.exp_correct _ _ _ IH)|now apply inside_logarithm|easy].
    - pose proof (inside_raised _ _ _ _ IHx IHy) as General.
      destruct y as [[[|[]|] [|[]|]]| | | | | |]; try exact General; cbn [value];
        rewrite <- ?sqrt_power, ?Q2R_integer, ?power_whole; auto using inside_whole_power, inside_root.
    - destruct subset eqn:Zero.
      { apply (fun H => has_subset _ _ _ H (signs_in_sound _ _ IHx)), has_eq0 in Zero. now rewrite Zero, Rmult_0_l in *. }
      destruct (same x y && negb (subset (signs_in (enclose b x)) gt0)) eqn:Edge; identify;
        [eapply inside_between, xlnx_bounds|]; auto using inside_product, inside_integer, inside_root, inside_logarithm.
  Qed.
End Enclosing.

Definition signs_on (bits : positive) (b : box) (t : term) : signs := signs_in (enclose (F.PtoP bits) b t).

Lemma signs_on_sound p bits b t : in_box p b -> has (signs_on bits b t) (value p t).
Proof. intro. now apply signs_in_sound, enclose_sound. Qed.

(** ** A real constant has the sign of an interval that holds it. Few bits are usually enough *)

Definition few_bits := 20%positive.

Definition digits (bits : positive) (known : list claim) (c : claim) : bool :=
  match c with
  | Sign t s =>
      let enough n := subset (signs_on n [] t) s in
      shows known t any && (enough few_bits || enough bits || enough (2 * bits)%positive)
  | _ => false
  end.

Lemma digits_sound bits : sound_at_each_point (digits bits).
Proof.
  intros p known [t s| |] Known E; try easy. cbv beta iota zeta delta [digits] in E.
  use Known; (split; [easy|]); (eapply has_subset; [eassumption|]); apply signs_on_sound; constructor.
Qed.

Definition by_digits bits := pointwise _ (digits_sound bits).

(** ** A claim holds if each part of a box that covers the points shows it, or goes against a premise *)

Fixpoint ruled_out (bits : positive) (b : box) (known : list claim) : bool :=
  match known with
  | [] => false
  | Sign t s :: rest => negb (subset any s) && subset (meet (signs_on bits b t) s) never || ruled_out bits b rest
  | _ :: rest => ruled_out bits b rest
  end.

Lemma ruled_out_sound p bits b known : Forall (holds p) known -> in_box p b -> ruled_out bits b known <> true.
Proof.
  intros Known Box. induction Known as [|[t s| |] rest Holds]; try easy. cbn [ruled_out]. intro E. tests; [|easy].
  eapply has_nothing; [eassumption|]. apply has_meet; [apply signs_on_sound, Box|apply Holds].
Qed.

(** The sides are halved in turn, and each halving brings one more bit. *)
Fixpoint settled (halvings : nat) (bits : positive) (b : box) (known : list claim) (t : term) (s : signs) : bool :=
  subset (signs_on bits b t) s || ruled_out bits b known ||
  match halvings, b with
  | S halvings, (n, low, high) :: rest =>
      let middle := Qred ((low + high) / 2) in
      settled halvings (bits + 1) (rest ++ [(n, low, middle)]) known t s
      && settled halvings (bits + 1) (rest ++ [(n, middle, high)]) known t s
  | _, _ => false
  end.

Lemma settled_sound p known t s halvings : Forall (holds p) known ->
  forall bits b, settled halvings bits b known t s = true -> in_box p b -> has s (value p t).
Proof.
  intro Known. induction halvings as [|halvings IH]; intros bits b E Box; cbn [settled] in E;
    apply orb_prop in E as [[E|E]%orb_prop|E]; try easy; try (now destruct (ruled_out_sound _ _ _ _ Known Box E));
    try exact (has_subset _ _ _ E (signs_on_sound _ _ _ _ Box)).
  destruct Box as [|[[n low] high] rest]; [easy|]. apply andb_prop in E as [Lower Upper].
  destruct (Rle_dec (p n) (Q2R (Qred ((low + high) / 2)))); [apply (IH _ _ Lower)|apply (IH _ _ Upper)];
    apply Forall_app; (split; [easy|]); (apply Forall_cons; [lra|apply Forall_nil]).
Qed.

Definition covers (known : list claim) '(n, low, high) : bool :=
  shows known (minus (Var n) (Number low)) ge0 && shows known (minus (Number high) (Var n)) ge0.

Definition boxes (b : box) (known : list claim) (c : claim) : bool :=
  match c with
  | Sign t s => shows known t any && forallb (covers known) b && settled (100 * length b) few_bits b known t s
  | _ => false
  end.

Lemma boxes_sound b : sound_at_each_point (boxes b).
Proof.
  intros p known [t s| |] Known E; try easy. apply andb_prop in E as [[Real Covers]%andb_prop Settled].
  split; [now use Known|]. apply (settled_sound _ _ _ _ _ Known _ _ Settled), Forall_forall.
  rewrite forallb_forall in Covers. intros [[n low] high] Side%Covers. unfold covers in Side. use Known.
  as_inequalities. rewrite value_minus in *. simpl in *. lra.
Qed.

Definition by_boxes b := pointwise _ (boxes_sound b).
