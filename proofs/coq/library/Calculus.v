(** The two rules that move one variable along a segment: Taylor's formula, and the chord. *)

From Featproof Require Export Facts Slopes.

Definition between (e x t : R) : Prop := e < t < x \/ x < t < e.

Lemma mean_value f f' e x : e <> x -> continuity_pt f e -> continuity_pt f x ->
  (forall t, between e x t -> derivable_pt_lim f t (f' t)) -> exists t, between e x t /\ f x - f e = f' t * (x - e).
Proof.
  enough (Ordered : forall e x, e < x -> continuity_pt f e -> continuity_pt f x ->
    (forall t, e < t < x -> derivable_pt_lim f t (f' t)) -> exists t, e < t < x /\ f x - f e = f' t * (x - e)).
  { unfold between. intros [|]%Rdichotomy ? ? Slope; [destruct (Ordered e x) as [t]|destruct (Ordered x e) as [t]];
      auto; exists t; lra. }
  clear e x. intros e x Less ? ? Slope.
  destruct (MVT f id e x (fun t Ht => exist _ (f' t) (Slope t Ht)) (fun t _ => exist _ 1 (derivable_pt_lim_id t)) Less)
    as (t & Ht & E); [|eauto using slope_continuous, derivable_pt_lim_id|exists t; unfold id in E; simpl in E; lra].
  intros t [[| <-] [| ->]]; eauto using slope_continuous.
Qed.

(** ** Assumptions that go on holding along a segment *)

Section Segment.
  Variable x : nat.

  Definition one_moves (is_linear : term -> bool) := fix go (l : list term) : bool :=
    match l with
    | [] => true
    | t :: rest => if moves x t then is_linear t && negb (existsb (moves x) rest) else go rest
    end.

  Fixpoint is_linear (t : term) : bool :=
    negb (moves x t) ||
    match t with
    | Var _ => true
    | Several Add l => forallb is_linear l
    | Several Mul l => one_moves is_linear l
    | _ => false
    end.

  Definition linear (p : point) (t : term) : Prop :=
    exists k h, forall v, real (put p x v) t /\ value (put p x v) t = k * v + h.

  Lemma constant_along p t : moves x t = false -> real p t -> forall v, real (put p x v) t /\ value (put p x v) t = value p t.
  Proof. intros E ? v. destruct (unmoved p x v t E). tauto. Qed.

  Lemma is_linear_sound p t : is_linear t = true -> real p t -> linear p t.
  Proof.
    induction t as [|n| |op l IH| | |]; cbn [is_linear]; destruct moves eqn:Moves; try easy; intros Linear Real;
      try (eexists 0, _; intro v; rewrite Rmult_0_l, Rplus_0_l; now apply constant_along); cbn [negb] in Linear.
    - exists 1, 0. intro v. apply Nat.eqb_eq in Moves as ->. simpl. rewrite put_here. split; [easy|ring].
    - clear Moves. destruct op; try easy; induction IH as [|t l Ht _ Hl].
      + exists 0, 0. split; simpl; [easy|ring].
      + apply andb_prop in Linear as []. destruct Real, Ht as (k & h & Ht), Hl as (k' & h' & Hl); auto.
        exists (k + k'), (h + h'). intro v. destruct (Ht v), (Hl v). simpl in *. split; [easy|lra].
      + exists 0, 1. split; simpl; [easy|ring].
      + destruct Real as [First Rest]. simpl in Linear. destruct (moves x t) eqn:Moves.
        * apply andb_prop in Linear as [? Fixed%negb_true_iff]. destruct Ht as (k & h & Ht); auto.
          exists (k * value p (Several Mul l)), (h * value p (Several Mul l)). intro v.
          destruct (Ht v) as [? E], (constant_along p (Several Mul l) Fixed Rest v) as [? <-].
          simpl in *. rewrite E. split; [easy|ring].
        * destruct Hl as (k & h & Hl); auto. exists (value p t * k), (value p t * h). intro v.
          destruct (Hl v) as [? E], (constant_along p t Moves First v) as [? <-]. simpl in *. rewrite E. split; [easy|ring].
  Qed.

  Definition at_end (e t : term) : term := substitute [(x, e)] t.

  Lemma value_at_end p e t v : moves x e = false -> value (put p x v) (at_end e t) = along x p t (value p e).
  Proof. intro E. unfold at_end. rewrite value_substitute, moved_put. now destruct (unmoved p x v e E) as [-> _]. Qed.

  Lemma real_at_end p e t : real p e -> real p (at_end e t) -> real (put p x (value p e)) t.
  Proof.
    intros ? Real%real_substitute; [|auto]. now rewrite <- (put_same p x), moved_put, put_same in Real.
  Qed.

  (** It is linear in the variable, leaves no gap, and at the end it still holds or is 0. *)
  Definition lasts (known : list claim) (e : term) (assumed : claim) : bool :=
    match assumed with
    | Sign t s =>
        negb (moves x t) || is_linear t && implb (subset ne0 s) (has_zero s) && shows known (at_end e t) (join s eq0)
    | Whole t => negb (moves x t)
    | Equal _ _ => false
    end.

  Lemma has_between s u v w : implb (subset ne0 s) (has_zero s) = true -> has (join s eq0) u -> has s v ->
    between u v w \/ w = v -> has s w.
  Proof. intros ? ? ? [B| ->]; [|easy]. red in B. by_signs; try lra; now destruct s as [[] [] []]. Qed.

  Lemma lasts_sound p known e assumed v : Forall (holds p) known -> moves x e = false ->
    lasts known e assumed = true -> between (value p e) (p x) v -> holds p assumed -> holds (put p x v) assumed.
  Proof.
    intros Known Fixed Lasts Between. destruct assumed as [t s| |t]; try easy; intros [Real Has]; simpl in *.
    2: apply negb_true_iff in Lasts; now destruct (constant_along p t Lasts Real v) as [? ->].
    apply orb_prop in Lasts as [Lasts%negb_true_iff|[[Linear Convex]%andb_prop Shown]%andb_prop].
    { now destruct (constant_along p t Lasts Real v) as [? ->]. }
    apply (shows_sound _ _ _ _ Known) in Shown as [_ End]. destruct (is_linear_sound p t Linear Real) as (k & h & Line).
    rewrite <- (put_same p x) in Has, End. rewrite value_at_end in End by easy. unfold along in End.
    split; [apply Line|]. rewrite (proj2 (Line _)) in Has. rewrite (proj2 (Line _)) in End.
    rewrite (proj2 (Line v)). apply (has_between _ _ _ _ Convex End Has).
    unfold between in *. destruct (Rtotal_order k 0) as [|[->|]], Between; [left; right|left; left|right|right|left; left|left; right]; nra.
  Qed.

  Definition is_segment (premises : list sequent) (e : term) : bool :=
    negb (moves x e) && forallb (lasts (map conclusion premises) e) (inherited premises).

  (** From the point itself up to the end, which is left out. *)
  Definition on_the_way (e v w : R) : Prop := between e v w \/ w = v.

  Lemma segment_sound p premises e : Forall valid premises -> Forall (holds p) (inherited premises) ->
    is_segment premises e = true ->
    moves x e = false /\ forall v, on_the_way (value p e) (p x) v -> Forall (holds (put p x v)) (map conclusion premises).
  Proof.
    intros Valid Assumed [Fixed%negb_true_iff Lasts]%andb_prop. split; [easy|].
    pose proof (inherited_sound _ _ Valid Assumed) as Known. intros v [Between| ->]; [|now rewrite put_same].
    apply inherited_sound; [easy|]. rewrite forallb_forall in Lasts. rewrite Forall_forall in Assumed |- *.
    eauto using lasts_sound.
  Qed.

  (** ** Taylor's formula *)

  Definition taylor_term (c e : term) (k : nat) : term := Several Mul [c; Power (minus (Var x) e) (integer (Z.of_nat k))].

  (** The signs of t·(x - e)^k, where t is the k-th derivative and [more] derivatives follow. *)
  Fixpoint taylor_signs (known : list claim) (e t : term) (k more : nat) : option signs :=
    match more with
    | O => shown known (taylor_term t e k)
    | S more =>
        if smooth x t && shows known t any && shows known (slope x t) any then
          match shown known (taylor_term (at_end e t) e k), taylor_signs known e (slope x t) (S k) more with
          | Some first, Some rest => Some (of_sum first rest)
          | _, _ => None
          end
        else None
    end.

  Lemma value_taylor_term p c e k v : moves x e = false ->
    value (put p x v) (taylor_term c e k) = value (put p x v) c * (v - value p e) ^ k.
  Proof.
    intro E. simpl. rewrite value_minus, Q2R_integer, power_whole, <- pow_powerRZ, Rmult_1_r. simpl.
    rewrite put_here. now destruct (unmoved p x v e E) as [-> _].
  Qed.

  Lemma taylor_signs_sound p known e more : moves x e = false ->
    (forall v, on_the_way (value p e) (p x) v -> Forall (holds (put p x v)) known) ->
    forall t k s, taylor_signs known e t k more = Some s ->
    forall v, on_the_way (value p e) (p x) v -> has s (along x p t v * (v - value p e) ^ k).
  Proof.
    intros Fixed Known. set (u := value p e) in *. induction more as [|more IH]; intros t k s E v Way; cbn [taylor_signs] in E.
    { destruct (shown_sound _ _ _ _ (Known v Way) E) as [_ Has]. now rewrite value_taylor_term in Has. }
    destruct (smooth x t && shows known t any && shows known (slope x t) any) eqn:Tests; [|easy].
    apply andb_prop in Tests as [[Smooth Real]%andb_prop Slope].
    destruct shown as [first|] eqn:First; [|easy].
    destruct (taylor_signs known e (slope x t) (S k) more) as [rest|] eqn:Rest; [|easy]. injection E as <-.
    assert (Here : Forall (holds p) known) by (rewrite <- (put_same p x); apply Known; now right).
    destruct (shown_sound _ _ _ _ Here First) as [(End & ([_ ?]%real_minus & _) & _) _].
    apply (shown_sound _ _ _ _ (Known v Way)) in First as [_ First].
    rewrite value_taylor_term, value_at_end in First by easy. fold u in First.
    replace (along x p t v * (v - u) ^ k)
      with (along x p t u * (v - u) ^ k + (along x p t v - along x p t u) * (v - u) ^ k) by ring.
    apply has_sum; [easy|]. specialize (IH _ _ _ Rest). destruct (Req_dec u v) as [<-|Apart].
    { refine (eq_ind _ _ (IH u Way) _ _). simpl. ring. }
    assert (Nearer : forall w, between u v w -> on_the_way u (p x) w) by (unfold on_the_way, between in *; intros; lra).
    destruct (mean_value (along x p t) (along x p (slope x t)) u v Apart) as (w & Between & ->).
    - now apply continuous_where_real, real_at_end.
    - apply continuous_where_real; [easy|]. apply (shows_sound _ _ _ _ (Known v Way) Real).
    - intros w There%Nearer%Known. apply slope_where_real; [easy|..].
      + apply (shows_sound _ _ _ _ There Real).
      + apply (shows_sound _ _ _ _ There Slope).
    - specialize (IH w (Nearer w Between)). unfold has in *. red in Between.
      rewrite <- (sign_scaled (((v - u) / (w - u)) ^ S k)) in IH.
      + refine (eq_trans _ IH). do 2 f_equal. unfold Rdiv. rewrite Rpow_mult_distr, pow_inv. simpl.
        field. split; [apply pow_nonzero|]; lra.
      + apply pow_lt. assert ((v - u) / (w - u) * (w - u) = v - u) by (field; lra). nra.
  Qed.

  Definition taylor (e : term) (order : nat) (premises : list sequent) (c : claim) : option (list claim) :=
    match c with
    | Sign t s =>
        let known := map conclusion premises in
        match taylor_signs known e t 0 order with
        | Some found =>
            if is_segment premises e && shows known t any && subset found s then Some (inherited premises) else None
        | None => None
        end
    | _ => None
    end.

  Lemma taylor_sound e order : sound (taylor e order).
  Proof.
    intros premises [t s| |] assumed Valid; try easy. unfold taylor. destruct taylor_signs eqn:Found; [|easy].
    destruct is_segment eqn:Segment; [|easy]. destruct shows eqn:Real; [|easy].
    destruct subset eqn:Subset; intros [= <-] p Assumed.
    destruct (segment_sound p _ _ Valid Assumed Segment) as [Fixed Known].
    split; [apply (shows_sound _ _ _ _ (inherited_sound _ _ Valid Assumed) Real)|]. apply (has_subset _ _ _ Subset).
    pose proof (taylor_signs_sound _ _ _ _ Fixed Known _ _ _ Found (p x) (or_intror eq_refl)) as Has.
    unfold along in Has. now rewrite put_same, Rmult_1_r in Has.
  Qed.

  (** ** The chord *)

  Lemma under_chord f f' f'' u v z s : u <= z <= v -> continuity_pt f u -> continuity_pt f v ->
    (forall w, u < w < v -> derivable_pt_lim f w (f' w) /\ derivable_pt_lim f' w (f'' w)) ->
    (forall w, u < w < v \/ w = z -> has s (-1 * ((w - u) * ((v - w) * f'' w)))) ->
    has s ((v - u) * f z - ((v - z) * f u + (z - u) * f v)).
  Proof.
    intros Order Cu Cv Slopes Bend. destruct (Req_dec z u) as [|Left]; [|destruct (Req_dec z v) as [|Right]].
    1, 2: refine (eq_ind _ _ (Bend z (or_intror eq_refl)) _ _); subst; ring.
    assert (Cf : forall w, u < w < v -> continuity_pt f w /\ continuity_pt f' w).
    { intros w []%Slopes. eauto using slope_continuous. }
    destruct (mean_value f f' u z) as (a & Ha & Ea), (mean_value f f' z v) as (b & Hb & Eb);
      unfold between in *; auto; try (apply Cf; lra); try (intros; apply Slopes; lra).
    destruct (mean_value f' f'' a b) as (w & Hw & Ew); unfold between in *; try lra; try (intros; apply Slopes; lra);
      try (apply Cf; lra).
    assert (Inside : u < w < v) by lra. specialize (Bend w (or_introl Inside)). unfold has in *.
    replace ((v - u) * f z - ((v - z) * f u + (z - u) * f v))
      with ((v - z) * (f z - f u) - (z - u) * (f v - f z)) by ring.
    replace (_ - _ * (f v - f z)) with ((v - z) * ((z - u) * ((b - a) * - f'' w)))
      by (rewrite Ea, Eb; replace (f' b) with (f' a + f'' w * (b - a)) by lra; ring).
    replace (-1 * _) with ((w - u) * ((v - w) * - f'' w)) in Bend by ring. now rewrite !sign_scaled in * by lra.
  Qed.

  Definition chord (low high : term) (premises : list sequent) (c : claim) : option (list claim) :=
    match c with
    | Sign t s =>
        let known := map conclusion premises in
        let above := minus (Var x) low in
        let below := minus high (Var x) in
        let bend := slope x (slope x t) in
        match shown known (Several Mul [below; at_end low t]), shown known (Several Mul [above; at_end high t]),
              shown known (Several Mul [integer (-1); above; below; bend]) with
        | Some first, Some second, Some third =>
            if is_segment premises low && is_segment premises high && smooth x t && smooth x (slope x t)
               && shows known t any && shows known (slope x t) any
               && shows known above ge0 && shows known below ge0 && shows known (minus high low) gt0
               && subset (of_sum (of_sum first second) third) s
            then Some (inherited premises) else None
        | _, _, _ => None
        end
    | _ => None
    end.

  Lemma chord_sound low high : sound (chord low high).
  Proof.
    intros premises [t s| |] assumed Valid; try easy. unfold chord. set (known := map conclusion premises).
    destruct shown as [first|] eqn:First; [|easy]. destruct (shown _ (_ [_; at_end high t])) as [second|] eqn:Second; [|easy].
    destruct (shown _ (Several Mul (integer _ :: _))) as [third|] eqn:Third; [|easy].
    match goal with |- (if ?tests then _ else _) = _ -> _ => destruct tests eqn:E end; intros [= <-] p Assumed.
    apply andb_prop in E as [[[[[[[[[Low High]%andb_prop Smooth]%andb_prop Smooth']%andb_prop Real]%andb_prop
      Real']%andb_prop Above]%andb_prop Below]%andb_prop Wide]%andb_prop Subset].
    pose proof (inherited_sound _ _ Valid Assumed) as Here.
    apply (segment_sound p _ _ Valid Assumed) in Low as [Low ToLow], High as [High ToHigh].
    apply (shows_sound _ _ _ _ Here) in Above as [_ Above], Below as [_ Below], Wide as [[? ?]%real_minus Wide].
    apply (shown_sound _ _ _ _ Here) in First as [(_ & ? & _) First], Second as [(_ & ? & _) Second].
    split; [apply (shows_sound _ _ _ _ Here Real)|]. apply (has_subset _ _ _ Subset).
    cbn [value joined map fold_right] in First, Second. rewrite value_minus, ?Rmult_1_r in *. as_inequalities.
    rewrite <- (put_same p x) in First at 3. rewrite <- (put_same p x) in Second at 3.
    rewrite value_at_end in First, Second by easy. cbn [value] in *.
    set (u := value p low) in *. set (v := value p high) in *.
    assert (There : forall w, u < w < v \/ w = p x -> Forall (holds (put p x w)) known).
    { intros w ?. destruct (Rle_dec w (p x)); [apply ToLow|apply ToHigh]; unfold on_the_way, between; lra. }
    unfold has. rewrite <- (sign_scaled (v - u)) by easy. rewrite <- (put_same p x).
    rewrite <- (Rplus_minus ((v - p x) * along x p t u + (p x - u) * along x p t v) (_ * _)).
    apply has_sum; [now apply has_sum|].
    apply (under_chord (along x p t) (along x p (slope x t)) (along x p (slope x (slope x t)))); [lra|..].
    1, 2: now apply continuous_where_real, real_at_end.
    - intros w Inside. specialize (There w (or_introl Inside)).
      destruct (shows_sound _ _ _ _ There Real), (shows_sound _ _ _ _ There Real').
      destruct (shown_sound _ _ _ _ There Third) as [(_ & _ & _ & ? & _) _]. split; now apply slope_where_real.
    - intros w Known%There. apply (shown_sound _ _ _ _ Known), proj2 in Third.
      cbn [value joined map fold_right integer] in Third. rewrite !value_minus, Q2R_integer, Rmult_1_r in Third.
      rewrite (proj1 (unmoved p x w low Low)), (proj1 (unmoved p x w high High)) in Third.
      cbn [value] in Third. now rewrite put_here in Third.
  Qed.
End Segment.

Definition by_taylor x e order := Rule _ (taylor_sound x e order).
Definition by_chord x low high := Rule _ (chord_sound x low high).
