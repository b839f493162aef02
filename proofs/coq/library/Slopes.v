(** Derivatives of terms, written exactly as the checker writes them, and where they are right. *)

From Coq Require Import FunctionalExtensionality Ranalysis5.
From Featproof Require Export Terms.

(** ** Powers and x ln x, at the edge of their domain too *)

Lemma continuous_at_0 f : f 0 = 0 -> (forall z, z <= 0 -> f z = 0) ->
  (forall eps, 0 < eps -> exists delta, 0 < delta /\ forall z, 0 < z < delta -> Rabs (f z) < eps) ->
  continuity_pt f 0.
Proof.
  intros At0 Left Right eps Heps. destruct (Right eps Heps) as (delta & ? & Small). exists delta. split; [easy|].
  intros z [_ Near]. simpl in *. unfold R_dist in *. rewrite At0, Rminus_0_r in *. destruct (Rlt_le_dec 0 z).
  - apply Small. split_Rabs; lra.
  - now rewrite Left, Rabs_R0.
Qed.

Lemma root_continuous k : 0 < k -> ~ whole k -> continuity_pt (fun z => power z k) 0.
Proof.
  intros Hk Fraction. apply continuous_at_0; auto using power_fraction, power_zero.
  intros eps ?. exists (exp (ln eps / k)). split; [apply exp_pos|]. intros z [].
  replace eps with (power (exp (ln eps / k)) k).
  - rewrite Rabs_pos_eq; [apply power_increasing; lra|]. rewrite power_positive by easy. left. apply exp_pos.
  - rewrite power_positive, ln_exp by apply exp_pos. rewrite <- (exp_ln eps) at 2 by easy. f_equal. field. lra.
Qed.

Lemma whole_power_slope v n : power_defined v (IZR n) ->
  derivable_pt_lim (fun z => powerRZ z n) v (IZR n * powerRZ v (n - 1)).
Proof.
  intro Defined. destruct n as [|k|k].
  - rewrite Rmult_0_l. apply derivable_pt_lim_const.
  - replace (Zpos k - 1)%Z with (Z.of_nat (pred (Pos.to_nat k))) by lia.
    rewrite <- pow_powerRZ, <- positive_nat_Z, <- INR_IZR_INZ at 1. apply derivable_pt_lim_pow.
  - assert (IZR (Zneg k) < 0) by now apply IZR_lt. assert (Hv : v <> 0) by (destruct Defined as [|[[]|[]]]; lra).
    pose proof (derivable_pt_lim_div _ _ v _ _ (derivable_pt_lim_const 1 v) (derivable_pt_lim_pow v (Pos.to_nat k))
                  (pow_nonzero _ _ Hv)) as Quotient.
    apply (derivable_pt_lim_ext _ (fun z => powerRZ z (Zneg k))) in Quotient; [|intro; apply Rmult_1_l].
    refine (eq_ind _ _ Quotient _ _). unfold Z.sub. rewrite powerRZ_add by easy.
    change (IZR (Zneg k)) with (- IZR (Zpos k)). rewrite <- (positive_nat_Z k), <- INR_IZR_INZ. simpl.
    destruct (Pos2Nat.is_succ k) as [j ->]. unfold Rsqr, fct_cte. cbn [pred pow]. field. auto using pow_nonzero.
Qed.

Lemma power_slope v k : power_defined v k -> power_defined v (k - 1) ->
  derivable_pt_lim (fun z => power z k) v (k * power v (k - 1)).
Proof.
  intros Defined Lower. destruct (Req_dec k (IZR (Int_part k))) as [E|E].
  { rewrite E, <- minus_IZR, power_whole in *.
    apply (derivable_pt_lim_ext (fun z => powerRZ z (Int_part k))); auto using power_whole, whole_power_slope. }
  assert (Fraction : ~ whole k) by (intros [n ->]; now rewrite Int_part_IZR in E).
  assert (Fraction' : ~ whole (k - 1)) by (intros [n ?]; apply Fraction; exists (n + 1)%Z; rewrite plus_IZR; lra).
  destruct Lower as [Hv|[[-> Hk]|[]]]; [| |easy].
  - apply (derivable_pt_lim_locally_ext (fun z => Rpower z k) _ v 0 (v + 1)); [lra|..].
    + intros z []. now rewrite power_positive.
    + rewrite power_positive by easy. now apply derivable_pt_lim_power.
  - assert (Above : 0 < k - 1) by (destruct Hk as [|Hk]; [easy|]; destruct Fraction'; now exists 0%Z).
    intros eps Heps. destruct (root_continuous _ Above Fraction' eps Heps) as (delta & Hdelta & Near).
    exists (mkposreal delta Hdelta). intros h Hh Small. specialize (Near h). simpl in *. unfold R_dist, D_x, no_cond in Near.
    rewrite Rplus_0_l, !power_zero, Rmult_0_r, !Rminus_0_r in * by lra.
    replace (power h k / h) with (power h (k - 1)); [auto|]. destruct (Rlt_le_dec 0 h).
    + rewrite !power_positive by easy. replace (k * ln h) with ((k - 1) * ln h + ln h) by ring.
      rewrite exp_plus, exp_ln by easy. now field.
    + rewrite !power_fraction by easy. lra.
Qed.

Lemma slope_continuous f v slope : derivable_pt_lim f v slope -> continuity_pt f v.
Proof. intro. apply derivable_continuous_pt. now exists slope. Qed.

Lemma power_continuous v q : power_defined v (Q2R q) -> continuity_pt (fun z => power z (Q2R q)) v.
Proof.
  intro Defined. destruct (whole_spec q) as [n E|Fraction].
  - rewrite E in *. eapply slope_continuous, derivable_pt_lim_ext, whole_power_slope, Defined. auto using power_whole.
  - destruct Defined as [Hv|[[-> [|E]]|[]]]; [|now apply root_continuous| |easy].
    + eapply slope_continuous, power_slope; now left.
    + destruct Fraction. now exists 0%Z.
Qed.

Lemma ln_not_positive z : z <= 0 -> ln z = 0.
Proof. intro. unfold ln. destruct Rlt_dec; [exfalso|]; lra. Qed.

Lemma xlnx_bounds z : - 2 * sqrt z <= z * ln z <= z * z.
Proof.
  assert (Tangent : forall y, 0 < y -> ln y <= y - 1).
  { intros y Hy. pose proof (exp_ineq1_le (ln y)) as E. rewrite exp_ln in E; lra. }
  destruct (Rlt_le_dec 0 z) as [Hz|]; [|rewrite sqrt_neg_0, ln_not_positive by easy; nra].
  split; [|specialize (Tangent z Hz); nra].
  pose proof (sqrt_lt_R0 z Hz) as Hr. rewrite <- (sqrt_sqrt z) at 2 3 by lra. rewrite ln_mult by easy.
  specialize (Tangent _ (Rinv_0_lt_compat _ Hr)). rewrite ln_Rinv in Tangent by easy.
  assert (sqrt z * / sqrt z = 1) by (field; lra). assert (-1 <= sqrt z * ln (sqrt z)) by nra. nra.
Qed.

Lemma xlnx_slope v : 0 < v -> derivable_pt_lim (fun z => z * ln z) v (ln v + 1).
Proof.
  intro. replace (ln v + 1) with (1 * ln v + v * / v) by (field; lra).
  apply (derivable_pt_lim_mult id ln); auto using derivable_pt_lim_id, derivable_pt_lim_ln.
Qed.

Lemma xlnx_continuous v : v = 0 \/ 0 < v -> continuity_pt (fun z => z * ln z) v.
Proof.
  intros [->|]; [|eauto using slope_continuous, xlnx_slope]. apply continuous_at_0; [ring|..].
  - intros z ->%ln_not_positive. ring.
  - intros eps ?. exists (Rmin 1 (eps * eps / 4)). split; [apply Rmin_pos; nra|]. intros z [? []%Rmin_Rgt].
    pose proof (xlnx_bounds z). pose proof (sqrt_sqrt z). pose proof (sqrt_pos z).
    assert (2 * sqrt z < eps) by nra. assert (ln z < 0) by (rewrite <- ln_1; now apply ln_increasing).
    apply Rabs_def1; nra.
Qed.

(** ** Terms *)

Section Along.
  Variable x : nat.

  Fixpoint smooth (t : term) : bool :=
    negb (moves x t) ||
    match t with
    | Var _ => true
    | Several (Add | Mul) l => forallb smooth l
    | Unary (Exp | Log | Positive) u | Power u (Number _) => smooth u
    | Xlog u v => same u v && smooth u
    | _ => false
    end.

  Definition sum_of (l : list term) : term := match l with [t] => t | _ => Several Add l end.

  (** The product rule: one list of factors for each factor that moves. *)
  Definition products (slope : term -> term) := fix go (l : list term) : list (list term) :=
    match l with
    | [] => []
    | t :: rest => (if moves x t then [slope t :: rest] else []) ++ map (cons t) (go rest)
    end.

  Fixpoint slope (t : term) : term :=
    let chain outer u := Several Mul [outer; slope u] in
    if moves x t then
      match t with
      | Several Add l => Several Add (map slope l)
      | Several Mul l => sum_of (map (Several Mul) (products slope l))
      | Unary Positive u => chain (integer 1) u
      | Unary Exp u => chain t u
      | Unary Log u => chain (Power u (integer (-1))) u
      | Power u (Number k) => chain (Several Mul [Number k; Power u (Number (Qred (k - 1)))]) u
      | Xlog u _ => chain (Several Add [Unary Log u; integer 1]) u
      | _ => integer 1
      end
    else integer 0.

  Variable p : point.

  Definition along (t : term) (v : R) : R := value (put p x v) t.

  Lemma along_unmoved t : moves x t = false -> along t = fun _ => value p t.
  Proof. intro. extensionality v. now apply unmoved. Qed.

  Lemma along_variable n : moves x (Var n) = true -> along (Var n) = id.
  Proof. intros ->%Nat.eqb_eq. extensionality v. apply put_here. Qed.

  Lemma continuous_where_real t v : smooth t = true -> real (put p x v) t -> continuity_pt (along t) v.
  Proof.
    induction t as [| | |op l IH|f u IH|u k IH _|u w IH _]; cbn [smooth]; destruct moves eqn:Moves;
      try (rewrite along_unmoved by easy; intros; now apply continuity_pt_const); try easy; cbn [negb].
    - rewrite along_variable by easy. eauto using slope_continuous, derivable_pt_lim_id.
    - clear Moves. destruct op; try easy; induction IH as [|u l Hu _ Hl]; try (intros; now apply continuity_pt_const);
        intros []%andb_prop [].
      + apply (continuity_pt_plus (along u) (along (Several Add l))); auto.
      + apply (continuity_pt_mult (along u) (along (Several Mul l))); auto.
    - intros Smooth [Real Argument]. apply (continuity_pt_comp (along u) (applied f)); destruct f; try easy; auto;
        eapply slope_continuous; [apply derivable_pt_lim_exp|apply derivable_pt_lim_ln|apply derivable_pt_lim_id].
      now apply has_gt0.
    - destruct k as [k| | | | | |]; try easy. intros Smooth (Real & _ & Defined).
      apply (continuity_pt_comp (along u) (fun z => power z (Q2R k))); auto using power_continuous.
    - intros Smooth [Real Cases]. identify.
      apply (continuity_pt_comp (along w) (fun z => z * ln z)); [auto|]. apply xlnx_continuous. tauto.
  Qed.

  Definition has_slope (t : term) (v : R) : Prop :=
    smooth t = true -> real (put p x v) t -> real (put p x v) (slope t) -> derivable_pt_lim (along t) v (along (slope t) v).

  Lemma slope_unmoved t v : moves x t = false -> derivable_pt_lim (along t) v 0.
  Proof. intro. rewrite along_unmoved by easy. apply derivable_pt_lim_const. Qed.

  Lemma product_rule l v : Forall (fun t => has_slope t v) l -> forallb smooth l = true ->
    real (put p x v) (Several Mul l) -> Forall (Forall (real (put p x v))) (products slope l) ->
    derivable_pt_lim (along (Several Mul l)) v (along (Several Add (map (Several Mul) (products slope l))) v).
  Proof.
    induction 1 as [|u l Hu _ IH]; [intros; apply derivable_pt_lim_const|].
    intros [Smooth ?]%andb_prop [Real ?]. cbn [products]. rewrite Forall_app, Forall_map. intros [First Rest].
    assert (Slope : derivable_pt_lim (along u) v (if moves x u then along (slope u) v else 0)).
    { destruct (moves x u) eqn:E; [|now apply slope_unmoved]. now apply Hu, (Forall_inv (Forall_inv First)). }
    apply (Forall_impl _ (fun _ H => Forall_inv_tail H)) in Rest.
    refine (eq_ind _ _ (derivable_pt_lim_mult _ _ _ _ _ Slope (IH _ _ Rest)) _ _); try easy.
    assert (Distributes : forall m, along (Several Add (map (Several Mul) (map (cons u) m))) v
                                    = along u v * along (Several Add (map (Several Mul) m)) v).
    { unfold along. induction m as [|? m E]; simpl in *; rewrite ?E; ring. }
    rewrite <- Distributes. unfold along. destruct (moves x u); simpl; ring.
  Qed.

  Lemma chain_rule f u outer v : derivable_pt_lim (along u) v (along (slope u) v) ->
    derivable_pt_lim f (along u v) (along outer v) ->
    derivable_pt_lim (fun z => f (along u z)) v (along (Several Mul [outer; slope u]) v).
  Proof.
    intros Inner Outer. refine (eq_ind _ _ (derivable_pt_lim_comp _ _ _ _ _ Inner Outer) _ _). unfold along. simpl. ring.
  Qed.

  Lemma slope_where_real t v : has_slope t v.
  Proof.
    induction t as [| | |op l IH|f u IH|u k IH _|u w IH _]; unfold has_slope; cbn [smooth slope]; destruct moves eqn:Moves;
      try (intros; change (along (integer 0) v) with (Q2R 0); rewrite Q2R_integer; now apply slope_unmoved);
      try easy; cbn [negb].
    - intros. change (along (integer 1) v) with (Q2R 1). rewrite along_variable, Q2R_integer by easy.
      apply derivable_pt_lim_id.
    - clear Moves. destruct op; try easy.
      + induction IH as [|u l Hu _ Hl]; [intros; apply derivable_pt_lim_const|]. intros []%andb_prop [] [].
        apply (derivable_pt_lim_plus (along u) (along (Several Add l))); auto.
      + intros Smooth Real Slope. set (terms := map _ _) in *.
        replace (along (sum_of terms) v) with (along (Several Add terms) v)
          by (unfold along; destruct terms as [|? []]; simpl; ring).
        assert (Parts : real (put p x v) (Several Add terms)) by now destruct terms as [|? []].
        apply product_rule; try easy. apply real_parts in Parts. unfold terms in Parts. rewrite Forall_map in Parts. revert Parts.
        apply Forall_impl. intro. apply real_parts.
    - destruct f; try easy; intros Smooth [Real Argument] (_ & Slope & _);
        [apply (chain_rule exp)|apply (chain_rule ln)|apply (chain_rule id)]; auto; unfold along; simpl in *;
        rewrite ?Q2R_integer, ?power_whole; [apply derivable_pt_lim_exp| |apply derivable_pt_lim_id].
      simpl. rewrite Rmult_1_r. now apply derivable_pt_lim_ln, has_gt0.
    - destruct k as [k| | | | | |]; try easy. intros Smooth (Real & _ & Defined) ((_ & (_ & _ & Lower) & _) & Slope & _).
      apply (chain_rule (fun z => power z (Q2R k))); [auto|]. unfold along. cbn [value joined map fold_right] in *.
      rewrite (Qeq_eqR _ _ (Qred_correct _)), Q2R_minus, Q2R_integer in *. rewrite Rmult_1_r. now apply power_slope.
    - intros Smooth [Real _] (([_ Argument] & _) & Slope & _). identify.
      apply (chain_rule (fun z => z * ln z)); [auto|]. unfold along. simpl. rewrite Q2R_integer, Rplus_0_r.
      now apply xlnx_slope, has_gt0.
  Qed.
End Along.
