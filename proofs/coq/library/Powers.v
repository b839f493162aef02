(** What [power] comes to for each kind of base and exponent, and where it is defined. *)

From Featproof Require Export Signs.

Lemma Int_part_IZR n : Int_part (IZR n) = n.
Proof. unfold Int_part. rewrite <- (tech_up (IZR n) (n + 1)); rewrite ?plus_IZR; lia || lra. Qed.

Lemma power_positive x y : 0 < x -> power x y = exp (y * ln x).
Proof. unfold power. now destruct Rlt_dec. Qed.

Lemma power_whole x n : power x (IZR n) = powerRZ x n.
Proof.
  unfold power. rewrite Int_part_IZR.
  destruct Rlt_dec; [now rewrite powerRZ_Rpower|now destruct Req_EM_T].
Qed.

Lemma power_fraction x y : x <= 0 -> ~ whole y -> power x y = 0.
Proof.
  unfold power, whole. intros ? Hy. destruct Rlt_dec; [lra|]. destruct Req_EM_T; [destruct Hy|]; eauto.
Qed.

Lemma power_zero y : 0 < y -> power 0 y = 0.
Proof.
  unfold power. intro Hy. destruct Rlt_dec; [lra|]. destruct Req_EM_T as [E|]; [|easy].
  rewrite E in Hy. apply lt_IZR in Hy. destruct (Int_part y); try easy. apply pow_i, Pos2Nat.is_pos.
Qed.

Definition as_whole (q : Q) : option Z :=
  if (Qnum q mod QDen q =? 0)%Z then Some (Qnum q / QDen q)%Z else None.

Variant whole_cases (x : R) : option Z -> Prop :=
  | IsWhole n : x = IZR n -> whole_cases x (Some n)
  | IsFraction : ~ whole x -> whole_cases x None.

Lemma whole_spec q : whole_cases (Q2R q) (as_whole q).
Proof.
  unfold as_whole, Q2R. assert (IZR (QDen q) <> 0) by now apply not_0_IZR.
  destruct (Z.eqb_spec (Qnum q mod QDen q) 0) as [E|E]; constructor.
  - apply Z.div_exact in E; [|easy]. rewrite E at 1. rewrite mult_IZR. now field.
  - intros [n Hn]. apply E. replace (Qnum q) with (n * QDen q)%Z; [now apply Z.mod_mul|].
    apply eq_IZR. rewrite mult_IZR, <- Hn. now field.
Qed.

Lemma sqrt_power x : sqrt x = power x (Q2R (1 # 2)).
Proof.
  destruct (Rlt_le_dec 0 x).
  - rewrite power_positive, <- Rpower_sqrt by easy. unfold Rpower, Q2R. simpl. f_equal. lra.
  - rewrite power_fraction, sqrt_neg_0; try easy. now pose proof (whole_spec (1 # 2)) as Half; inversion Half.
Qed.

(** The signs that a base may have under this exponent. *)
Definition base_signs (q : Q) : signs :=
  match as_whole q, subset (of_number q) lt0 with
  | Some _, true => ne0
  | Some _, false => any
  | None, true => gt0
  | None, false => ge0
  end.

Lemma base_signs_spec q x : power_defined x (Q2R q) <-> has (base_signs q) x.
Proof.
  unfold power_defined, base_signs, of_number. pose proof (has_number q) as Hq. unfold of_number in Hq.
  destruct (whole_spec q) as [n Hn|Hn]; [assert (whole (Q2R q)) by now exists n|];
    destruct (Qnum q); simpl; as_inequalities; by_signs; intuition lra.
Qed.

Definition of_whole_power (s : signs) (n : Z) : signs := over s (fun k =>
  match k, n with
  | _, Z0 | Plus, _ => gt0
  | Zero, Zpos _ => eq0
  | Zero, Zneg _ => never
  | Minus, _ => if Z.even n then gt0 else lt0
  end).

Lemma powerRZ_negative x n : x < 0 -> has (if Z.even n then gt0 else lt0) (powerRZ x n).
Proof.
  intro. assert (Square : forall k, 0 < powerRZ x (2 * k)).
  { intro k. rewrite <- Z.add_diag, powerRZ_add by lra. apply Rsqr_pos_lt, powerRZ_NOR. lra. }
  rewrite (Z.div2_odd n) at 2. rewrite <- Z.negb_odd, powerRZ_add by lra. specialize (Square (Z.div2 n)).
  destruct (Z.odd n); cbn [negb Z.b2z]; rewrite ?powerRZ_1, ?powerRZ_O; as_inequalities;
    [change (powerRZ x 1) with (x * 1)|]; nra.
Qed.

Lemma has_whole_power s x n : has s x -> power_defined x (IZR n) -> has (of_whole_power s n) (powerRZ x n).
Proof.
  intros Hx Defined. apply (has_over _ _ _ _ Hx). destruct (sign_spec x) as [Hn| ->|].
  - pose proof (powerRZ_negative x n Hn). now destruct n.
  - destruct n; as_inequalities; [simpl; lra|apply pow_i, Pos2Nat.is_pos|].
    assert (IZR (Zneg p) < 0) by now apply IZR_lt. destruct Defined as [|[[]|[]]]; lra.
  - destruct n; as_inequalities; now apply powerRZ_lt.
Qed.

Definition of_power (base exponent : signs) : signs := over base (fun i => over exponent (fun j =>
  match i, j with Plus, _ | _, Zero => gt0 | Zero, Plus => eq0 | Zero, Minus => never | Minus, _ => ne0 end)).

Lemma has_power s t x y : has s x -> has t y -> power_defined x y -> has (of_power s t) (power x y).
Proof.
  intros Hx Hy Defined. apply (has_over _ _ _ _ Hx), (has_over _ _ _ _ Hy).
  destruct (sign_spec x), (sign_spec y); as_inequalities; subst;
    try (rewrite power_positive by easy; apply exp_pos); try (rewrite power_whole; simpl; lra);
    destruct Defined as [|[[]|[? [n ->]]]]; try lra; auto using power_zero;
    rewrite power_whole; apply powerRZ_NOR; lra.
Qed.

Lemma power_increasing k x y : 0 < k -> 0 <= x -> x < y -> power x k < power y k.
Proof.
  intros Hk [Hx| <-] Hxy; rewrite (power_positive y) by lra.
  - rewrite power_positive by easy. now apply exp_increasing, Rmult_lt_compat_l, ln_increasing.
  - rewrite power_zero by easy. apply exp_pos.
Qed.

Lemma ln_abs_power x y : x <> 0 -> power_defined x y -> power x y <> 0 /\ ln (Rabs (power x y)) = y * ln (Rabs x).
Proof.
  intros Hx [Positive|[[]|[_ [n ->]]]]; [|easy|].
  - rewrite power_positive by easy. pose proof (exp_pos (y * ln x)).
    rewrite !Rabs_pos_eq, ln_exp by lra. lra.
  - rewrite power_whole. split; [now apply powerRZ_NOR|].
    replace (Rabs (powerRZ x n)) with (powerRZ (Rabs x) n).
    + rewrite powerRZ_Rpower by now apply Rabs_pos_lt. apply ln_exp.
    + destruct n; simpl; now rewrite ?Rabs_R1, ?Rabs_inv, ?RPow_abs.
Qed.
