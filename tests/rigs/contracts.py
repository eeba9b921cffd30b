"""A contract for import-linter, which has none for "nothing but the standard library"."""

import sys

from importlinter import Contract, ContractCheck, fields, output


class StandardLibrary(Contract):
    package = fields.StringField()
    but_in = fields.SetField(fields.StringField(), required=False)  # subpackages that may use `libraries`
    libraries = fields.SetField(fields.StringField(), required=False)

    def check(self, graph, verbose):
        allowed = {self.package, *sys.stdlib_module_names}
        freer = tuple(f"{name}." for name in self.but_in or ())
        strays = [
            f"{module} imports {imported}"
            for module in sorted({self.package, *graph.find_descendants(self.package)})
            for imported in graph.find_modules_directly_imported_by(module)
            if imported.partition(".")[0] not in allowed
            and not (module.startswith(freer) and imported in self.libraries)
        ]
        return ContractCheck(kept=not strays, metadata={"strays": strays})

    def render_broken_contract(self, check):
        for line in check.metadata["strays"]:
            output.print_error(line)
