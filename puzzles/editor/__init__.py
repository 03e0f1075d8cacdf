"""The puzzle editor's form and checks, which the bench and the site's own pages share."""
