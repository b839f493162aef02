(** Sets of possible signs, and how they combine. *)

From Coq Require Export Bool List QArith Qreals Reals Lra Lia.
From Featproof Require Export Vocabulary.
Export ListNotations.
Open Scope R_scope.

(** These stop as soon as the answer is known, which the usual ones do not in [vm_compute]. *)
Declare Scope test_scope.
Notation "a && b" := (if a then b else false) : test_scope.
Notation "a || b" := (if a then true else b) : test_scope.
Bind Scope test_scope with bool.
Open Scope test_scope.

(** Takes apart each hypothesis that a conjunction or a disjunction of tests came out true. *)
Ltac tests := repeat match goal with
  | H : ?a && ?b = true |- _ => apply (andb_prop a b) in H as [? ?]
  | H : ?a || ?b = true |- _ => apply (orb_prop a b) in H as [?|?]
  | H : false = true |- _ => discriminate H
  end.

Inductive sign := Minus | Zero | Plus.
Record signs := Signs { has_minus : bool; has_zero : bool; has_plus : bool }.

Definition never := Signs false false false.
Definition lt0 := Signs true false false.
Definition eq0 := Signs false true false.
Definition gt0 := Signs false false true.
Definition le0 := Signs true true false.
Definition ne0 := Signs true false true.
Definition ge0 := Signs false true true.
Definition any := Signs true true true.

Definition allows (s : signs) (k : sign) : bool :=
  match k with Minus => has_minus s | Zero => has_zero s | Plus => has_plus s end.

Definition only (k : sign) : signs := match k with Minus => lt0 | Zero => eq0 | Plus => gt0 end.

Definition sign_of (x : R) : sign := if Rlt_dec x 0 then Minus else if Rlt_dec 0 x then Plus else Zero.

Definition has (s : signs) (x : R) : Prop := allows s (sign_of x) = true.

Variant sign_cases (x : R) : sign -> Prop :=
  | IsMinus : x < 0 -> sign_cases x Minus
  | IsZero : x = 0 -> sign_cases x Zero
  | IsPlus : 0 < x -> sign_cases x Plus.

Lemma sign_spec x : sign_cases x (sign_of x).
Proof. unfold sign_of. repeat destruct Rlt_dec; constructor; lra. Qed.

(** One case for each sign of each number whose sign is asked for. *)
Ltac by_signs := unfold has in *; repeat match goal with
  | _ : context [sign_of ?x] |- _ => destruct (sign_spec x)
  | |- context [sign_of ?x] => destruct (sign_spec x)
  end; simpl in *; try easy.

Lemma has_any x : has any x. Proof. by_signs. Qed.
Lemma has_never x : ~ has never x. Proof. by_signs. Qed.
Lemma has_only x : has (only (sign_of x)) x. Proof. by_signs. Qed.
Lemma has_lt0 x : has lt0 x <-> x < 0. Proof. by_signs; split; easy || lra. Qed.
Lemma has_eq0 x : has eq0 x <-> x = 0. Proof. by_signs; split; easy || lra. Qed.
Lemma has_gt0 x : has gt0 x <-> 0 < x. Proof. by_signs; split; easy || lra. Qed.
Lemma has_le0 x : has le0 x <-> x <= 0. Proof. by_signs; split; easy || lra. Qed.
Lemma has_ne0 x : has ne0 x <-> x <> 0. Proof. by_signs; split; easy || lra. Qed.
Lemma has_ge0 x : has ge0 x <-> 0 <= x. Proof. by_signs; split; easy || lra. Qed.

(** Writes each such hypothesis, and the goal, as an inequality. *)
Ltac as_inequalities :=
  repeat match goal with
  | H : has lt0 _ |- _ => apply has_lt0 in H
  | H : has eq0 _ |- _ => apply has_eq0 in H
  | H : has gt0 _ |- _ => apply has_gt0 in H
  | H : has le0 _ |- _ => apply has_le0 in H
  | H : has ne0 _ |- _ => apply has_ne0 in H
  | H : has ge0 _ |- _ => apply has_ge0 in H
  end;
  try match goal with
  | |- has lt0 _ => apply has_lt0
  | |- has eq0 _ => apply has_eq0
  | |- has gt0 _ => apply has_gt0
  | |- has le0 _ => apply has_le0
  | |- has ne0 _ => apply has_ne0
  | |- has ge0 _ => apply has_ge0
  | |- has any _ => apply has_any
  end.

Definition signwise (f : bool -> bool -> bool) (s t : signs) : signs :=
  Signs (f (has_minus s) (has_minus t)) (f (has_zero s) (has_zero t)) (f (has_plus s) (has_plus t)).
Definition meet := signwise andb.
Definition join := signwise orb.
Definition others (s : signs) : signs := signwise xorb any s.

Definition subset (s t : signs) : bool :=
  implb (has_minus s) (has_minus t) && implb (has_zero s) (has_zero t) && implb (has_plus s) (has_plus t).

Lemma has_subset s t x : subset s t = true -> has s x -> has t x.
Proof. unfold subset. intros ? Hs. tests. by_signs; now rewrite Hs in *. Qed.

Lemma has_meet s t x : has s x -> has t x -> has (meet s t) x.
Proof. intros Hs Ht. by_signs; now rewrite Hs, Ht. Qed.

Lemma has_join s t x : has s x \/ has t x -> has (join s t) x.
Proof. by_signs; apply orb_true_intro. Qed.

Lemma has_others s x : ~ has s x -> has (others s) x.
Proof. destruct s as [[] [] []]; by_signs. Qed.

Lemma has_nothing s x : subset s never = true -> ~ has s x.
Proof. intros Hs Hx. exact (has_never x (has_subset _ _ _ Hs Hx)). Qed.

(** The union of [f k] over the signs [k] in [s]. *)
Definition over (s : signs) (f : sign -> signs) : signs :=
  let part k := if allows s k then f k else never in join (part Minus) (join (part Zero) (part Plus)).

Lemma has_over s f x y : has s x -> has (f (sign_of x)) y -> has (over s f) y.
Proof. unfold over. intros Hx. red in Hx. destruct (sign_of x); rewrite Hx; auto 6 using has_join. Qed.

Definition of_sum (s t : signs) : signs := over s (fun i => over t (fun j =>
  match i, j with Zero, k | k, Zero => only k | Minus, Minus => lt0 | Plus, Plus => gt0 | _, _ => any end)).

Definition of_product (s t : signs) : signs := over s (fun i => over t (fun j =>
  match i, j with Zero, _ | _, Zero => eq0 | Minus, Minus | Plus, Plus => gt0 | _, _ => lt0 end)).

Definition of_abs (s : signs) : signs := over s (fun k => match k with Zero => eq0 | _ => gt0 end).

Definition of_number (q : Q) : signs := match Qnum q with Z0 => eq0 | Zpos _ => gt0 | Zneg _ => lt0 end.

Lemma has_sum s t x y : has s x -> has t y -> has (of_sum s t) (x + y).
Proof.
  intros Hx Hy. apply (has_over _ _ _ _ Hx), (has_over _ _ _ _ Hy).
  destruct (sign_spec x), (sign_spec y); simpl; as_inequalities; lra.
Qed.

Lemma has_product s t x y : has s x -> has t y -> has (of_product s t) (x * y).
Proof.
  intros Hx Hy. apply (has_over _ _ _ _ Hx), (has_over _ _ _ _ Hy).
  destruct (sign_spec x), (sign_spec y); as_inequalities; nra.
Qed.

Lemma has_abs s x : has s x -> has (of_abs s) (Rabs x).
Proof.
  intros Hx. apply (has_over _ _ _ _ Hx). destruct (sign_spec x); as_inequalities; split_Rabs; lra.
Qed.

Lemma sign_scaled k x : 0 < k -> sign_of (k * x) = sign_of x.
Proof. intro. by_signs; nra. Qed.

Lemma has_number q : has (of_number q) (Q2R q).
Proof.
  unfold has, Q2R, of_number. rewrite Rmult_comm, sign_scaled by now apply Rinv_0_lt_compat, IZR_lt.
  destruct (Qnum q); [apply has_eq0|apply has_gt0, IZR_lt|apply has_lt0, IZR_lt]; easy.
Qed.
