from fourcures import Bot


class FirstBot(Bot):
    def choose(self, view, rng):
        """Cures if it can, else treats, else drives somewhere."""
        for wanted in ("cure", "treat", "drive", "pass", "accept"):
            if options := [command for command in view.legal if command.type == wanted]:
                return rng.choice(options)
        return view.legal[0]
