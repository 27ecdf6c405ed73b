"""Addresses on the PostgreSQL and Redis servers that the tests are given."""

from urllib.parse import urlsplit


def with_database(url, database):
    return urlsplit(url)._replace(path=f"/{database}").geturl()


def later_redis_database(url, places):
    return with_database(url, int(urlsplit(url).path.strip("/") or 0) + places)
