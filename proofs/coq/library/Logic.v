(** The rules of logic: assume, cases, instance and replace. *)

From Featproof Require Export Facts.

(** ** A claim holds wherever it is assumed *)

Lemma assume_sound : sound (fun _ c => Some [c]).
Proof. intros premises c assumed _ [= <-] p. apply Forall_inv. Qed.

Definition by_assume := Rule _ assume_sound.

(** ** A claim holds if it does for each sign that a term may have *)

Fixpoint each_case (t : term) (ks : list sign) (proofs : list sequent) (c : claim) : option (list claim) :=
  match ks, proofs with
  | [], _ => Some []
  | k :: ks, Fact assumed proved :: proofs =>
      let open := filter (fun a => negb (implies (Sign t (only k)) a)) assumed in
      if implies proved c then option_map (union open) (each_case t ks proofs c) else None
  | _, [] => None
  end.

Lemma each_case_sound p t c ks : real p t -> In (sign_of (value p t)) ks ->
  forall proofs assumed, Forall valid proofs -> each_case t ks proofs c = Some assumed ->
  Forall (holds p) assumed -> holds p c.
Proof.
  intro Real. induction ks as [|k ks IH]; [easy|]. intros Hk proofs assumed [|[needed proved] rest Valid ?]; [easy|].
  cbn [each_case]. destruct (implies proved c) eqn:Follows; [|easy]. destruct each_case eqn:Rest; [|easy].
  intros [= <-] [Open ?]%union_sound. destruct Hk as [->|]; [|eauto].
  apply (implies_sound _ _ _ Follows), Valid. rewrite Forall_forall in *. intros a Ha.
  destruct (implies (Sign t (only (sign_of (value p t)))) a) eqn:E.
  - apply (implies_sound _ _ _ E). split; [easy|apply has_only].
  - apply Open, filter_In. split; [easy|]. now apply negb_true_iff.
Qed.

Definition cases (premises : list sequent) (c : claim) : option (list claim) :=
  match premises with
  | Fact assumed (Sign t s) :: proofs =>
      option_map (union assumed) (each_case t (filter (allows s) [Minus; Zero; Plus]) proofs c)
  | _ => None
  end.

Lemma cases_sound : sound cases.
Proof.
  intros premises c all [|[assumed [t s| |]] proofs Split Valid]; try easy. unfold cases.
  destruct each_case eqn:E; [|easy]. intros [= <-] p [[Real Has]%Split ?]%union_sound.
  eapply each_case_sound; eauto. apply filter_In. split; [|exact Has]. destruct sign_of; simpl; auto.
Qed.

Definition by_cases := Rule _ cases_sound.

(** ** What holds at every point holds with real terms put for its variables *)

Definition instance_of (v : values) (c : claim) : claim :=
  match c with
  | Sign t s => Sign (substitute v t) s
  | Equal x y => Equal (substitute v x) (substitute v y)
  | Whole t => Whole (substitute v t)
  end.

Lemma holds_instance v p c :
  Forall (fun one => real p (snd one)) v -> holds p (instance_of v c) <-> holds (moved v p) c.
Proof. intro. destruct c; simpl; now rewrite ?value_substitute, ?real_substitute. Qed.

Definition meets (v : values) (general : sequent) (known : list claim) (c : claim) : bool :=
  forallb (fun one => shows known (snd one) any) v
  && forallb (fun a => among known (instance_of v a)) (assumptions general)
  && implies (instance_of v (conclusion general)) c.

Lemma meets_sound v general : valid general -> sound_at_each_point (meets v general).
Proof.
  unfold meets. intros Valid p known c Known E. tests. rewrite forallb_forall in *.
  assert (Forall (fun one => real p (snd one)) v).
  { apply Forall_forall. intros. eapply shows_sound; eauto. }
  eapply implies_sound; [eassumption|]. apply holds_instance, Valid, Forall_forall; [easy|].
  intros. apply holds_instance; eauto using among_sound.
Qed.

Definition instance (v : values) (premises : list sequent) (c : claim) : option (list claim) :=
  match premises with general :: rest => inheriting (meets v general) rest c | [] => None end.

Lemma instance_sound v : sound (instance v).
Proof. intros premises c assumed []; [easy|]. now apply inheriting_sound; [apply meets_sound|]. Qed.

Definition by_instance v := Rule _ (instance_sound v).

(** ** Equals may stand for equals *)

Fixpoint alike (equations : list claim) (s t : term) {struct s} : bool :=
  among equations (Equal s t) || among equations (Equal t s) || same_shape (alike equations) s t.

Definition interchangeable p s t := value p s = value p t /\ (real p s <-> real p t).

Lemma alike_sound p equations s :
  Forall (holds p) equations -> forall t, alike equations s t = true -> interchangeable p s t.
Proof.
  intro Known.
  assert (Cited : forall s t, among equations (Equal s t) || among equations (Equal t s) = true ->
                              interchangeable p s t).
  { intros x y E. tests; apply (among_sound _ _ _ Known) in H as (? & ? & ?); now split. }
  induction s as [q|n| |op l IH|f x IH|x y IHx IHy|x y IHx IHy]; intros t E; cbn [alike] in E;
    apply orb_prop in E as [E|E]; auto.
  1: now rewrite (same_eq (Number q) t E).
  1: now rewrite (same_eq (Var n) t E).
  1: now rewrite (same_eq Pi t E).
  all: destruct t as [| | |op' m| | |]; try easy; apply andb_prop in E as [E1 E2]; unfold interchangeable.
  - apply internal_several_dec_bl in E1 as <-. simpl.
    enough (map (value p) l = map (value p) m /\ (real p (Several op l) <-> real p (Several op m))) as [-> ?] by easy.
    generalize dependent m. induction IH as [|x l Hx _ Hl]; intros [|y m] E; try easy.
    apply andb_prop in E as [Ex El]. simpl in *. destruct (Hx _ Ex) as [-> ?], (Hl _ El) as [-> ?]. tauto.
  - apply internal_unary_dec_bl in E1 as <-. simpl. destruct (IH _ E2) as [-> ?]. tauto.
  - simpl. destruct (IHx _ E1) as [-> ?], (IHy _ E2) as [-> ?]. tauto.
  - simpl. destruct (IHx _ E1) as [-> ?], (IHy _ E2) as [-> ?]. tauto.
Qed.

Definition replaced (known : list claim) (c : claim) : bool :=
  match known, c with
  | Sign x s :: equations, Sign y t => subset s t && alike equations x y
  | Equal x u :: equations, Equal y v => alike equations x y && alike equations u v
  | _, _ => false
  end.

Lemma replace_sound : sound_at_each_point replaced.
Proof.
  intros p known [y t|y v|] [|[x s|x u|] equations Old Known] E; simpl in *; try easy; apply andb_prop in E as [E1 E2].
  - destruct (alike_sound _ _ _ Known _ E2) as [<- <-], Old. eauto using has_subset.
  - now destruct (alike_sound _ _ _ Known _ E1) as [<- <-], (alike_sound _ _ _ Known _ E2) as [<- <-].
Qed.

Definition by_replace := pointwise _ replace_sound.
