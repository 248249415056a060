"""Templates are indented for their readers, but a board is sent to every seat on every move."""

import re

from django.template import Origin
from django.template.loaders import filesystem


class UnindentingLoader(filesystem.Loader):
    def get_contents(self, origin: Origin) -> str:
        # Line breaks stay, so words stay apart and an error names the right line.
        return re.sub(r"\n +", "\n", super().get_contents(origin))
