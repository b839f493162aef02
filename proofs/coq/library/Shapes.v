(** The rules on where a term is real, and on the signs that its shape gives it. *)

From Featproof Require Export Facts.

(** ** A term is real if each part is cited as real, or has real arguments and meets its conditions *)

Fixpoint is_real (known : list claim) (t : term) : bool :=
  let meets x s := subset any s || shows known x s in
  shows known t any ||
  match t with
  | Number _ | Var _ | Pi => true
  | Several _ l => forallb (is_real known) l
  | Unary f x => is_real known x && meets x (argument_signs f)
  | Power x y =>
      match y with Number q => is_real known x && meets x (base_signs q) | _ => false end
      || shows known x gt0 && is_real known y
      || shows known x ge0 && shows known y ge0
  | Xlog x y =>
      same x y && shows known x ge0 || shows known x eq0 || is_real known x && shows known y gt0
  end.

Lemma is_real_sound p known t : Forall (holds p) known -> is_real known t = true -> real p t.
Proof.
  intro Known. assert (Any : forall s x, subset any s = true -> has s x) by eauto using has_subset, has_any.
  induction t as [| | |op l IH|f x IH|x y IHx IHy|x y IHx IHy]; cbn [is_real]; intro E; try easy;
    apply orb_prop in E as [E|E]; try now use Known.
  - apply real_parts. rewrite forallb_forall in E. rewrite Forall_forall in IH |- *. auto.
  - use Known; simpl; auto.
  - use Known; simpl; as_inequalities; [|unfold power_defined; intuition lra..].
    destruct y; try easy. simpl. rewrite base_signs_spec. use Known; auto.
  - use Known; identify; simpl; as_inequalities; auto. destruct (Req_dec (value p y) 0); intuition lra.
Qed.

Definition shown_real (known : list claim) (c : claim) : bool :=
  match c with Sign t s => subset any s && is_real known t | _ => false end.

Lemma real_sound : sound_at_each_point shown_real.
Proof.
  intros p known [t s| |] Known E; simpl in E; tests. split; eauto using is_real_sound, has_subset, has_any.
Qed.

Definition by_real := pointwise _ real_sound.

(** ** If a term is real, its arguments are real and it meets its conditions *)

Definition consequences (known : list claim) (t : term) : list claim :=
  match t with
  | Number _ | Var _ | Pi => []
  | Several _ l => map (fun x => Sign x any) l
  | Unary f x => [Sign x (argument_signs f)]
  | Power x y => [Sign x (match y with Number q => base_signs q | _ => any end); Sign y any]
  | Xlog x y => Sign x (if same x y then ge0 else any) :: if shows known x ne0 then [Sign y gt0] else []
  end.

Lemma part_sound t : sound_at_each_point (fun known c => shows known t any && among (consequences known t) c).
Proof.
  intros p known c Known [[Real _]%(shows_sound p) E]%andb_prop; [|easy]. revert E. apply among_sound.
  destruct t as [| | |op l|f x|x y|x y]; simpl; auto.
  - apply real_parts in Real. rewrite Forall_map. revert Real. apply Forall_impl. split; auto using has_any.
  - destruct Real as (? & ? & ?). repeat constructor; auto using has_any.
    destruct y; auto using has_any. now apply base_signs_spec.
  - destruct Real as [? Cases]. constructor.
    + split; [easy|]. destruct (same x y) eqn:E; identify; as_inequalities. intuition lra.
    + destruct shows eqn:E; repeat constructor; use Known; as_inequalities; tauto.
Qed.

Definition by_part t := pointwise _ (part_sound t).

(** ** The signs of a real term follow from those of its parts *)

Fixpoint signs_by_shape (known : list claim) (t : term) : signs :=
  let inner := signs_by_shape known in
  match cited known t with Some s => s | None =>
    match t with
    | Number q => of_number q
    | Several Add l => fold_right of_sum eq0 (map inner l)
    | Several Mul l => fold_right of_product gt0 (map inner l)
    | Unary Abs x => of_abs (inner x)
    | Unary (Exp | Positive) _ => gt0
    | Power x (Number q as y) =>
        match as_whole q with
        | Some n => of_whole_power (inner x) n
        | None => of_power (meet (inner x) (base_signs q)) (inner y)
        end
    | Power x y => of_power (inner x) (inner y)
    | Xlog x _ => if subset (inner x) eq0 then eq0 else any
    | _ => any
    end
  end.

Lemma signs_by_shape_sound p known t :
  Forall (holds p) known -> real p t -> has (signs_by_shape known t) (value p t).
Proof.
  intro Known. induction t as [| | |op l IH|f x IH|x y IHx IHy|x y IHx IHy]; intro Real; cbn [signs_by_shape];
    destruct cited eqn:Cited; try apply (cited_sound _ _ _ Known _ Cited); clear Cited; auto using has_any, has_number.
  - apply has_number.
  - destruct op; try apply has_any; induction IH; simpl in *; as_inequalities; try lra;
      [apply has_sum|apply has_product]; tauto.
  - destruct Real, f; simpl; auto using has_any, has_abs. apply has_gt0, exp_pos.
  - destruct Real as (Rx & Ry & Defined). specialize (IHx Rx). specialize (IHy Ry).
    destruct y as [q| | | | | |]; try now apply has_power. cbn [value] in *. destruct (whole_spec q) as [n E|_].
    + rewrite E in *. rewrite power_whole. now apply has_whole_power.
    + apply has_power; [apply has_meet, base_signs_spec|..]; easy.
  - destruct subset eqn:E; as_inequalities. destruct Real as [Rx _].
    apply (has_subset _ _ _ E), has_eq0 in IHx; [|easy]. simpl. nra.
Qed.

Definition by_its_shape (known : list claim) (c : claim) : bool :=
  match known, c with
  | first :: rest, Sign t s => shows [first] t any && subset (signs_by_shape rest t) s
  | _, _ => false
  end.

Lemma arithmetic_sound : sound_at_each_point by_its_shape.
Proof.
  intros p known [t s| |] [|first rest ? Known] E; try easy. apply andb_prop in E as [Real E].
  apply (shows_sound p) in Real as [Real _]; auto. split; eauto using has_subset, signs_by_shape_sound.
Qed.

Definition by_arithmetic := pointwise _ arithmetic_sound.

(** ** f(x) - f(y) has the sign of x - y, where f is increasing *)

Lemma same_sign (f : R -> R) x y : (x < y -> f x < f y) -> (y < x -> f y < f x) -> sign_of (f x - f y) = sign_of (x - y).
Proof. intros. by_signs; try lra; replace y with x in * by lra; lra. Qed.

(** x and y, if the two terms are an increasing function of them. *)
Definition arguments (known : list claim) (first second : term) : option (term * term) :=
  match first, second with
  | Unary Log x, Unary Log y | Unary Exp x, Unary Exp y => Some (x, y)
  | Power x k, Power y l =>
      if same k l && shows known k gt0 && shows known x ge0 && shows known y ge0 then Some (x, y) else None
  | _, _ => None
  end.

Lemma arguments_sound p known first second x y :
  Forall (holds p) known -> real p first -> real p second -> arguments known first second = Some (x, y) ->
  real p x /\ real p y /\ sign_of (value p first - value p second) = sign_of (value p x - value p y).
Proof.
  intros Known First Second. destruct first as [| | | |[] u|u k|], second as [| | | |[] v|v l|]; try discriminate; simpl in *.
  - intros [= <- <-]. repeat split; try easy. apply same_sign; apply exp_increasing.
  - intros [= <- <-]. destruct First, Second. as_inequalities. repeat split; try easy.
    apply same_sign; now apply ln_increasing.
  - destruct (same k l && shows known k gt0 && shows known u ge0 && shows known v ge0) eqn:E; intros [= <- <-]. use Known. identify. as_inequalities.
    repeat split; try easy. apply (same_sign (fun z => power z (value p l))); now apply power_increasing.
Qed.

Definition increasing (first second : term) (known : list claim) (c : claim) : bool :=
  match arguments known first second, c with
  | Some (x, y), Sign t s =>
      let inner := minus x y in let outer := minus first second in
      shows known first any && shows known second any
      && (same t inner && shows known outer s || same t outer && shows known inner s)
  | _, _ => false
  end.

Lemma increasing_sound first second : sound_at_each_point (increasing first second).
Proof.
  unfold increasing. intros p known c Known. destruct arguments as [[x y]|] eqn:Arguments, c as [t s| |]; try easy.
  intro E. use Known; identify; apply (arguments_sound p) in Arguments as (? & ? & Same); auto;
    unfold holds, has in *; rewrite real_minus, value_minus in *; split; auto; congruence.
Qed.

Definition by_increasing first second := pointwise _ (increasing_sound first second).
