"""Editing in the user's own editor."""

import json

import click
from textual.app import App, SuspendNotSupported

from ...core.errors import LakevetError
from ...core.kinds import KINDS
from ...core.model.suggestion import Proposal, Value


def edit_externally(app: App[None], proposal: Proposal) -> Value:
    """The new value; None if the editor left the file as it was."""
    is_text = KINDS[proposal.kind].is_text
    text = proposal.value if is_text else json.dumps(proposal.value, indent=2, ensure_ascii=False)
    failure = edited = None
    try:
        with app.suspend():
            try:
                # Editors end a file with a line break, which is not part of the value.
                edited = click.edit(f"{text}\n".encode(), extension=".txt" if is_text else ".json")
            except click.ClickException as error:  # raised through `suspend`, it would never resume
                failure = error
    except SuspendNotSupported as error:
        raise LakevetError("This terminal cannot hand over to an editor.") from error
    if failure:
        raise LakevetError(f"{failure.message}. Nothing was changed; check $EDITOR.")
    if edited is None:
        return None
    return KINDS[proposal.kind].parse(edited.decode(errors="surrogateescape").removesuffix("\n"))
