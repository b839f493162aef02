(** The words that an exported claim may use beside those of Coq's Reals.

    This is the only file of the library that a reader must trust. Coq checks all the others. *)

From Coq Require Import Reals.
Open Scope R_scope.

Definition whole (x : R) : Prop := exists n : Z, x = IZR n.

(** x^y, for any exponent. Coq's [Rpower] is right only for a positive base. *)
Definition power (x y : R) : R :=
  if Rlt_dec 0 x then Rpower x y
  else if Req_EM_T y (IZR (Int_part y)) then powerRZ x (Int_part y)
  else 0.

Definition power_defined (x y : R) : Prop := 0 < x \/ (x = 0 /\ 0 <= y) \/ (x < 0 /\ whole y).
