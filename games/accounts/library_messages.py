"""Messages of Django and allauth that address the player.

Their own Spanish says usted, and the site says tú. Listing them puts them in the site's
catalogues, which Django reads first.
"""

from django.utils.translation import gettext_noop

gettext_noop("Enter a valid email address.")
gettext_noop("Too many failed login attempts. Try again later.")
gettext_noop("You have confirmed %(email)s.")
gettext_noop("You have signed out.")
gettext_noop("You must type the same password each time.")
