"""What a company does between battles, when it travels: encounters, camps, the muster and the toll of a defeat."""
