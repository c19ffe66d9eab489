"""Making, writing and auditing levels."""

import json
from pathlib import Path

import jsonschema
import pytest
from referencing import Registry, Resource

import unlit

ROOT = Path(__file__).parents[3]


def validate(pack):
    rules, schema = (
        json.loads((ROOT / f"docs/{name}.schema.json").read_text()) for name in ("rules", "pack")
    )
    registry = Registry().with_resource("rules.schema.json", Resource.from_contents(rules))
    jsonschema.validate(json.loads(pack), schema, registry=registry)


def test_a_pack_of_mixed_rules_follows_the_schema_and_passes_its_audit():
    solvers = [unlit.Solver(game=game) for game in ("classic", "2000", "turn-off-lights", "merlin")]
    levels = [(solver, solver.generate(5, seed=1, unique=True, one_solution=True)) for solver in solvers]
    pack = unlit.pack(solver.solve(level.board) for solver, made in levels for level in made)
    validate(pack)
    audit = unlit.audit(pack, one_solution=True)
    assert audit
    assert sum(audit.pars.values()) == 20


def test_the_schema_takes_version_1_and_judges_its_rules():
    pack = (ROOT / "crates/unlit/tests/fixtures/pack-v1.json").read_text()
    validate(pack)
    with pytest.raises(jsonschema.ValidationError):
        validate(pack.replace('"states": 12', '"states": 1'))
    with pytest.raises(jsonschema.ValidationError):
        validate(pack.replace('"states": 12', '"counters": true'))


def test_a_flaw_names_its_level():
    pack = unlit.pack({"Dawn": unlit.solve("XX/X-")}).replace('"par":1', '"par":2')
    [flaw] = unlit.audit(pack).flaws
    assert (flaw.level, flaw.name, flaw.kind) == (1, "Dawn", "wrong-par")


def test_the_levels_are_kept_when_there_are_no_more():
    with pytest.raises(unlit.RulesError, match="only 3") as caught:
        unlit.generate(5, size=3, par=1, seed=1, unique=True)
    assert caught.value.levels == unlit.generate(3, size=3, par=1, seed=1, unique=True)


def test_levels_must_be_solved_to_be_packed():
    with pytest.raises(TypeError, match="what solve returns"):
        unlit.pack(unlit.generate(size=2))


def test_steps():
    answer = unlit.solve(["11111"] * 5)
    assert "top row" in answer.to_steps()
    assert "<svg" in answer.to_steps(svg=True)
