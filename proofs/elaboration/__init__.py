"""From a certificate's short tree to the checker's small steps. None of this is trusted.

Here is the cleverness that a certificate leaves out: normal forms, factors and evident signs. Whatever it
concludes comes with the steps that show it, so a fault here can lose a verdict but cannot make a wrong one.
Like the checker, it needs only the standard library and python-flint.
"""
