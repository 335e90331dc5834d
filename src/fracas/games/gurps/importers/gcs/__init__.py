"""Character sheets and equipment lists of the GURPS Character Sheet program."""
