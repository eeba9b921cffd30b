"""Checks a request against aiogram's models of the Bot API, which others wrote."""

import functools
import typing
from unittest.mock import patch

from pydantic import BaseModel, ValidationError

# On import aiogram builds hundreds of models, which takes 5 s. The few that are used are built below.
with patch.object(BaseModel, "model_rebuild"):
    import aiogram.methods
    import aiogram.types
    from aiogram.client.default import Default

# Bot API 10.2 had these at the top level. A newer server ignores them, and posts to everyone.
_WITHDRAWN = {"receiver_user_id", "callback_query_id"}


@functools.cache
def _model(method):
    model = getattr(aiogram.methods, method[0].upper() + method[1:], None)
    if model:
        model.model_rebuild(_types_namespace={**vars(typing), **vars(aiogram.types), "Default": Default})
    return model


def complaints(method, parameters):
    model = _model(method)
    if model is None:
        return [f"no such method: {method}"]
    try:
        found = list(_undeclared(model.model_validate(parameters), method))
    except ValidationError as error:
        return [f"{method}: {error}"]
    if method.startswith("send"):
        found += [f"{method}.{name} is withdrawn" for name in _WITHDRAWN & parameters.keys()]
    return found


def _undeclared(value, path):
    if isinstance(value, BaseModel):
        yield from (f"{path}.{name} is not in the Bot API" for name in value.model_extra or ())
        for name in value.model_fields_set:
            yield from _undeclared(getattr(value, name), f"{path}.{name}")
    elif isinstance(value, list):
        for item in value:
            yield from _undeclared(item, path)
