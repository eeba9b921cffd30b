"""Searches for a thinking worker to run, which tell about the worker or misbehave."""

import sys


def effort(rng, effort):
    return effort


def modules(rng, effort):
    return set(sys.modules)


def endless(rng, effort):
    while True:
        rng.random()


def failing(secret, rng, effort):
    raise KeyError(secret)
