(** The checker's terms, their values, and where they are real. *)

From Coq Require Import FunctionalExtensionality.
From Featproof Require Export Powers.

Inductive several := Add | Mul | Max | Min.
Inductive unary := Abs | Exp | Log | Positive.

Unset Elimination Schemes.
Inductive term :=
  | Number (q : Q)
  | Var (n : nat)
  | Pi
  | Several (op : several) (parts : list term)
  | Unary (f : unary) (x : term)
  | Power (x y : term)
  | Xlog (x y : term).
Set Elimination Schemes.

Lemma term_ind (P : term -> Prop) :
  (forall q, P (Number q)) -> (forall n, P (Var n)) -> P Pi ->
  (forall op l, Forall P l -> P (Several op l)) -> (forall f x, P x -> P (Unary f x)) ->
  (forall x y, P x -> P y -> P (Power x y)) -> (forall x y, P x -> P y -> P (Xlog x y)) -> forall t, P t.
Proof.
  intros Hq Hn Hpi Hl Hf Hp Hx. fix IH 1.
  intros [| | |op l| | |]; [apply Hq|apply Hn|apply Hpi|apply Hl|apply Hf|apply Hp|apply Hx]; try apply IH.
  induction l; constructor; [apply IH|assumption].
Qed.

Definition point := nat -> R.

Definition joined (op : several) (l : list R) : R :=
  match op with
  | Add => fold_right Rplus 0 l
  | Mul => fold_right Rmult 1 l
  | Max => fold_left Rmax (tl l) (hd 0 l)
  | Min => fold_left Rmin (tl l) (hd 0 l)
  end.

Definition applied (f : unary) (x : R) : R :=
  match f with Abs => Rabs x | Exp => exp x | Log => ln x | Positive => x end.

Fixpoint value (p : point) (t : term) : R :=
  match t with
  | Number q => Q2R q
  | Var n => p n
  | Pi => PI
  | Several op l => joined op (map (value p) l)
  | Unary f x => applied f (value p x)
  | Power x y => power (value p x) (value p y)
  | Xlog x y => value p x * ln (value p y)
  end.

Definition argument_signs (f : unary) : signs := match f with Log | Positive => gt0 | _ => any end.

Fixpoint real (p : point) (t : term) : Prop :=
  match t with
  | Number _ | Var _ | Pi => True
  | Several _ l => fold_right and True (map (real p) l)
  | Unary f x => real p x /\ has (argument_signs f) (value p x)
  | Power x y => real p x /\ real p y /\ power_defined (value p x) (value p y)
  | Xlog x y => real p x /\ (value p x = 0 \/ real p y /\ 0 < value p y)
  end.

Lemma real_parts p op l : real p (Several op l) <-> Forall (real p) l.
Proof. induction l; simpl in *; rewrite ?Forall_cons_iff, ?IHl; easy. Qed.

(** ** Building terms as the checker does *)

Definition integer (n : Z) : term := Number (n # 1).

Lemma Q2R_integer n : Q2R (n # 1) = IZR n.
Proof. unfold Q2R. simpl. field. Qed.

Definition minus (x y : term) : term :=
  Several Add [x; match y with Number q => Number (- q) | _ => Several Mul [integer (-1); y] end].

Lemma value_minus p x y : value p (minus x y) = value p x - value p y.
Proof. destruct y; simpl; rewrite ?Q2R_opp, ?Q2R_integer; ring. Qed.

Lemma real_minus p x y : real p (minus x y) <-> real p x /\ real p y.
Proof. destruct y; simpl; tauto. Qed.

Global Opaque minus.

(** ** Comparing terms *)

Scheme Equality for several.
Scheme Equality for unary.

Definition pairwise {A} (f : A -> A -> bool) := fix go (l m : list A) : bool :=
  match l, m with [], [] => true | x :: l, y :: m => f x y && go l m | _, _ => false end.

(** The same operation, on arguments that pass the test [f]. *)
Definition same_shape (f : term -> term -> bool) (s t : term) : bool :=
  match s, t with
  | Number q, Number r => (Qnum q =? Qnum r)%Z && (Qden q =? Qden r)%positive
  | Var m, Var n => (m =? n)%nat
  | Pi, Pi => true
  | Several o l, Several op m => several_beq o op && pairwise f l m
  | Unary g x, Unary h y => unary_beq g h && f x y
  | Power x u, Power y v | Xlog x u, Xlog y v => f x y && f u v
  | _, _ => false
  end.

Fixpoint same (s t : term) {struct s} : bool := same_shape same s t.

Lemma same_eq s : forall t, same s t = true -> s = t.
Proof.
  induction s as [[]| | |op l IH| | |]; intros [[]| | |op' m| | |] E; simpl in E; tests; f_equal;
    auto using internal_several_dec_bl, internal_unary_dec_bl.
  - f_equal; [now apply Z.eqb_eq|now apply Pos.eqb_eq].
  - now apply Nat.eqb_eq.
  - generalize dependent m. induction IH; intros [|y m] E; simpl in E; tests; f_equal; auto.
Qed.

(** Puts one term for the other wherever [same] came out true. *)
Ltac identify := tests; repeat match goal with H : same _ _ = true |- _ => apply same_eq in H end; subst.

(** ** Putting terms for variables *)

Definition values := list (nat * term).

Fixpoint chosen (v : values) (n : nat) : term :=
  match v with [] => Var n | (m, t) :: rest => if (n =? m)%nat then t else chosen rest n end.

Fixpoint substitute (v : values) (t : term) : term :=
  match t with
  | Number _ | Pi => t
  | Var n => chosen v n
  | Several op l => Several op (map (substitute v) l)
  | Unary f x => Unary f (substitute v x)
  | Power x y => Power (substitute v x) (substitute v y)
  | Xlog x y => Xlog (substitute v x) (substitute v y)
  end.

Definition moved (v : values) (p : point) : point := fun n => value p (chosen v n).

Lemma value_substitute v p t : value p (substitute v t) = value (moved v p) t.
Proof.
  induction t; simpl; try easy; try congruence. rewrite map_map. f_equal. now apply map_ext_Forall.
Qed.

Lemma real_substitute v p t :
  Forall (fun one => real p (snd one)) v -> real p (substitute v t) <-> real (moved v p) t.
Proof.
  intro Hv. induction t as [|n| |op l IH| | |]; simpl; rewrite ?value_substitute; try tauto.
  - induction Hv as [|[m t]]; simpl; [easy|]. now destruct (n =? m)%nat.
  - induction IH; simpl; tauto.
Qed.

(** ** Moving one variable *)

Definition put (p : point) (x : nat) (v : R) : point := fun n => if (n =? x)%nat then v else p n.

Lemma put_here p x v : put p x v x = v.
Proof. unfold put. now rewrite Nat.eqb_refl. Qed.

Lemma put_same p x : put p x (p x) = p.
Proof. extensionality n. unfold put. destruct (Nat.eqb_spec n x); congruence. Qed.

Lemma moved_put p x v e : moved [(x, e)] (put p x v) = put p x (value (put p x v) e).
Proof. extensionality n. unfold moved, put at 2. simpl. destruct (n =? x)%nat eqn:E; [easy|].
  unfold put. simpl. now rewrite E.
Qed.

Fixpoint moves (x : nat) (t : term) : bool :=
  match t with
  | Number _ | Pi => false
  | Var n => (n =? x)%nat
  | Several _ l => existsb (moves x) l
  | Unary _ u => moves x u
  | Power u v | Xlog u v => orb (moves x u) (moves x v)
  end.

Lemma unmoved p x v t :
  moves x t = false -> value (put p x v) t = value p t /\ (real (put p x v) t <-> real p t).
Proof.
  induction t as [|n| |op l IH|f u IH|u w IHu IHw|u w IHu IHw]; simpl; intro E; try easy.
  - unfold put. now rewrite E.
  - enough (map (value (put p x v)) l = map (value p) l /\ (real (put p x v) (Several op l) <-> real p (Several op l)))
      as [-> ?] by easy.
    induction IH as [|u l Hu _ Hl]; simpl in *; [easy|]. apply orb_false_elim in E as [Eu El].
    destruct (Hu Eu) as [-> ?], (Hl El) as [-> ?]. tauto.
  - destruct (IH E) as [-> ?]. tauto.
  - apply orb_false_elim in E as [Eu Ew]. destruct (IHu Eu) as [-> ?], (IHw Ew) as [-> ?]. tauto.
  - apply orb_false_elim in E as [Eu Ew]. destruct (IHu Eu) as [-> ?], (IHw Ew) as [-> ?]. tauto.
Qed.
