"""The production entry point: `gunicorn holdline_site.wsgi`."""

import os

from django.core.wsgi import get_wsgi_application

from gate.redaction import model_is_installed

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "holdline_site.settings")
# Without this a forgotten DATABASE_URL would quietly serve an empty embedded database with no worker.
os.environ.setdefault("HOLDLINE_MODE", "production")

application = get_wsgi_application()
model_is_installed()  # Loads it now, so that the first plan does not wait.
