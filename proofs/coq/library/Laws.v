(** The rules that give equations between functions: unfold, and the laws of exponents. *)

From Featproof Require Export Facts.

(** ** A real term equals what it unfolds to *)

Definition half (x : term) : term := Several Mul [Number (1 # 2); x].

Definition unfolded (known : list claim) (t : term) : option term :=
  match t with
  | Unary Positive x | Unary Log (Unary Exp x) => Some x
  | Several Max [x; y] => Some (half (Several Add [x; y; Unary Abs (minus x y)]))
  | Several Min [x; y] => Some (half (minus (Several Add [x; y]) (Unary Abs (minus x y))))
  | Several ((Max | Min) as op) (x :: y :: rest) => Some (Several op (Several op [x; y] :: rest))
  | Xlog x y => if shows known y gt0 then Some (Several Mul [x; Unary Log y]) else None
  | Power x y => if shows known x gt0 then Some (Unary Exp (Several Mul [y; Unary Log x])) else None
  | _ => None
  end.

Lemma unfolded_sound p known t u :
  Forall (holds p) known -> real p t -> unfolded known t = Some u -> real p u /\ value p t = value p u.
Proof.
  intros Known Real. pose proof has_any as Any.
  destruct t as [| | |[] [|x [|y [|z rest]]]|[] x|x y|x y]; try discriminate; cbn [unfolded].
  - intros [= <-]. simpl in *. rewrite real_minus, value_minus. split; [intuition|].
    unfold Q2R, Rmax. simpl. destruct Rle_dec; split_Rabs; lra.
  - intros [= <-]. simpl in *. tauto.
  - intros [= <-]. simpl in *. rewrite real_minus, value_minus. simpl. rewrite real_minus, value_minus.
    split; [intuition|]. unfold Q2R, Rmin. simpl. destruct Rle_dec; split_Rabs; lra.
  - intros [= <-]. simpl in *. tauto.
  - destruct x as [| | | |[] x| |]; intros [= <-]. simpl in *. now rewrite ln_exp.
  - intros [= <-]. simpl in *. tauto.
  - destruct shows eqn:E; intros [= <-]. use Known. simpl in *. split; [intuition|].
    as_inequalities. now rewrite power_positive, Rmult_1_r.
  - destruct shows eqn:E; intros [= <-]. use Known. simpl in *. split; [tauto|ring].
Qed.

Definition unfolds (known : list claim) (c : claim) : bool :=
  match c with
  | Equal x y => shows known x any && match unfolded known x with Some u => same u y | None => false end
  | _ => false
  end.

Lemma unfold_sound : sound_at_each_point unfolds.
Proof.
  intros p known [|x y|] Known E; simpl in E; use Known. destruct unfolded eqn:Unfolded; identify.
  split; eauto using unfolded_sound.
Qed.

Definition by_unfold := pointwise _ unfold_sound.

(** ** Two terms that are not negative are equal if they are products of the same powers *)

Definition factors := list (term * Q).

Definition scaled (k : Q) (l : factors) : factors := map (fun '(x, e) => (x, k * e)%Q) l.

(** The bases and exponents of [t], or with [raised] those of [exp t]. *)
Fixpoint bases (raised : bool) (t : term) : factors :=
  if raised then
    match t with
    | Several Add l => flat_map (bases true) l
    | Several Mul [Number k; x] => scaled k (bases true x)
    | Number (0 # _) => []
    | Unary Log x => bases false x
    | _ => [(Unary Exp t, 1%Q)]
    end
  else
    match t with
    | Number (1 # 1 | -1 # 1) => []
    | Several Mul l => flat_map (bases false) l
    | Unary (Abs | Positive) x => bases false x
    | Unary Exp x => bases true x
    | Power x (Number k) => scaled k (bases false x)
    | _ => [(t, 1%Q)]
    end.

Definition total (f : term -> R) (l : factors) : R := fold_right (fun '(x, e) sum => Q2R e * f x + sum) 0 l.

Lemma total_app f l m : total f (l ++ m) = total f l + total f m.
Proof. induction l as [|[]]; simpl; lra. Qed.

Lemma total_scaled f k l : total f (scaled k l) = Q2R k * total f l.
Proof. induction l as [|[] l IH]; simpl; rewrite ?IH, ?Q2R_mult; ring. Qed.

Section AtPoint.
  Variable p : point.

  Let logarithm := total (fun x => ln (Rabs (value p x))).
  Let order_of_zero := total (fun x => if Req_EM_T (value p x) 0 then 1 else 0).

  (** |v| is the product of these powers. *)
  Definition is_product (v : R) (l : factors) : Prop :=
    v = 0 /\ 0 < order_of_zero l \/ v <> 0 /\ order_of_zero l = 0 /\ logarithm l = ln (Rabs v).

  Lemma product_one v : Rabs v = 1 -> is_product v [].
  Proof. intro E. right. rewrite E, ln_1. repeat split. split_Rabs; lra. Qed.

  Lemma product_itself t : is_product (value p t) [(t, 1%Q)].
  Proof. unfold is_product. simpl. rewrite RMicromega.Q2R_1. destruct Req_EM_T; lra. Qed.

  Lemma product_times u v l m : is_product u l -> is_product v m -> is_product (u * v) (l ++ m).
  Proof.
    unfold is_product, order_of_zero, logarithm. rewrite !total_app.
    intros [[-> ?]|(? & ? & ->)] [[-> ?]|(? & ? & ->)]; try lra.
    right. rewrite Rabs_mult, ln_mult by now apply Rabs_pos_lt. split; [auto with real|lra].
  Qed.

  Lemma product_power v k l : power_defined v (Q2R k) -> is_product v l -> is_product (power v (Q2R k)) (scaled k l).
  Proof.
    unfold is_product, order_of_zero, logarithm. rewrite !total_scaled. intros Defined [[-> ?]|(Hv & -> & ->)].
    - destruct Defined as [|[[_ [| <-]]|[]]]; try lra.
      + left. rewrite power_zero by easy. nra.
      + right. rewrite power_whole. simpl. rewrite Rabs_R1, ln_1. lra.
    - right. destruct (ln_abs_power _ _ Hv Defined). lra.
  Qed.

  Lemma product_abs v l : is_product v l -> is_product (Rabs v) l.
  Proof. unfold is_product. rewrite Rabs_Rabsolu. intros [[-> ?]|(? & ?)]; auto using Rabs_R0, Rabs_no_R0. Qed.

  Lemma bases_sound t :
    real p t -> is_product (value p t) (bases false t) /\ is_product (exp (value p t)) (bases true t).
  Proof.
    induction t as [q| | |op l IH|f x IH|x y IH _|]; intro Real.
    all: match goal with |- is_product (value p ?t) _ /\ _ =>
      pose proof (product_itself t) as Itself; pose proof (product_itself (Unary Exp t)) as Raised end; auto.
    - split.
      + destruct q as [[|[]|[]] []]; try exact Itself; apply product_one; simpl; rewrite Q2R_integer; split_Rabs; lra.
      + destruct q as [[] ?]; try exact Raised. apply product_one. unfold value, Q2R. simpl.
        now rewrite Rmult_0_l, exp_0, Rabs_R1.
    - destruct op; auto; split; auto.
      + clear Itself Raised. induction IH; simpl in *; [apply product_one; now rewrite exp_0, Rabs_R1|].
        rewrite exp_plus. apply product_times; tauto.
      + clear Itself Raised. induction IH; simpl in *; [apply product_one, Rabs_R1|]. apply product_times; tauto.
      + destruct IH as [|[k| | | | | |] l _ [|x l' IH []]]; try exact Raised.
        change (is_product (exp (Q2R k * (value p x * 1))) (scaled k (bases true x))).
        rewrite Rmult_1_r, <- (ln_exp (value p x)), <- power_positive by apply exp_pos.
        apply product_power; [left; apply exp_pos|apply IH, Real].
    - destruct Real as [[? ?]%IH Argument], f; split; auto; [now apply product_abs|].
      simpl in *. as_inequalities. now rewrite exp_ln.
    - destruct Real as ([? _]%IH & _ & ?), y; split; auto. now apply product_power.
  Qed.

  Lemma product_unique u v l m : is_product u l -> is_product v m -> (forall f, total f l = total f m) ->
    0 <= u -> 0 <= v -> u = v.
  Proof.
    unfold is_product, order_of_zero, logarithm. intros Hu Hv Same ? ?. rewrite !Same, Rabs_pos_eq in * by easy.
    destruct Hu as [|Hu], Hv as [|Hv]; try lra. apply ln_inv; lra.
  Qed.
End AtPoint.

Fixpoint gathered_with (one : term * Q) (l : factors) : factors :=
  match l with
  | [] => [one]
  | (x, e) :: rest => if same (fst one) x then (x, snd one + e)%Q :: rest else (x, e) :: gathered_with one rest
  end.

Definition cancels (l : factors) : bool := forallb (fun one => Qeq_bool (snd one) 0) (fold_right gathered_with [] l).

Lemma cancels_sound f l : cancels l = true -> total f l = 0.
Proof.
  unfold cancels. replace (total f l) with (total f (fold_right gathered_with [] l)).
  - induction (fold_right gathered_with [] l) as [|[x e] rest IH]; simpl; [easy|].
    intros [->%Qeq_bool_eq%Qeq_eqR ->%IH]%andb_prop. rewrite RMicromega.Q2R_0. ring.
  - induction l as [|[x e] l IH]; simpl; [easy|]. rewrite <- IH. clear IH.
    induction (fold_right gathered_with [] l) as [|[y k] rest IH]; simpl; [easy|].
    destruct same eqn:E; identify; simpl; rewrite ?Q2R_plus; lra.
Qed.

Definition same_powers (known : list claim) (c : claim) : bool :=
  match c with
  | Equal x y => shows known x ge0 && shows known y ge0 && cancels (bases false x ++ scaled (-1) (bases false y))
  | _ => false
  end.

Lemma powers_sound : sound_at_each_point same_powers.
Proof.
  intros p known [|x y|] Known E; try easy. apply andb_prop in E as [? Cancels]. use Known. as_inequalities.
  repeat split; try easy. apply (product_unique p _ _ (bases false x) (bases false y)); try now apply bases_sound.
  2, 3: easy.
  intro f. apply (cancels_sound f) in Cancels. rewrite total_app, total_scaled, Q2R_integer in Cancels. lra.
Qed.

Definition by_powers := pointwise _ powers_sound.
