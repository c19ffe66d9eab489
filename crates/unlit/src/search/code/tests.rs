//! Every method against plain enumeration, on codes small enough for both.

use std::collections::HashSet;

use fastrand::Rng;

use super::bound::Bound;
use super::classes::Place;
use super::decode::{Decoder, Source};
use super::meet::Meet;
use super::part::Exact;
use super::transform::Transform;
use super::*;
use crate::model::Puzzle;
use crate::reduce::Reduction;
use crate::testing::{control, controls};
use crate::{Limits, Rules};

struct Case {
    modulus: u8,
    costs: Vec<u32>,
    basis: Vec<Vec<u8>>,
    start: Vec<u8>,
}

impl Case {
    fn random(seed: u64) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let modulus: u8 = rng.choice([2, 2, 2, 3, 4, 6, 9, 12, 200, 251]).unwrap();
        let rank = rng.usize(1..=1500u32.ilog(modulus.into()) as usize);
        let len = rng.choice([rank + 1, rank + 4, 2 * rank + 1, 31, 33, 65, 130]).unwrap();
        let (most, sparseness) = (rng.choice([1, 1, 3, 900, 1_000_000]).unwrap(), rng.u8(1..4));
        let costs = (0..len).map(|_| if most == 1 { 1 } else { rng.u32(..=most) }).collect();
        let mut word = || {
            let scale = rng.choice([1, 1, 2, 3]).unwrap();
            let digit = |_| {
                u16::from(rng.u8(..modulus)) * u16::from(rng.u8(..sparseness) == 0) * scale
                    % u16::from(modulus)
            };
            (0..len).map(digit).map(|digit| digit as u8).collect::<Vec<_>>()
        };
        Self { modulus, costs, start: word(), basis: (0..rank).map(|_| word()).collect() }
    }

    fn coset(&self) -> HashSet<Vec<u8>> {
        let add = |a: &[u8], b: &[u8]| {
            a.iter()
                .zip(b)
                .map(|(&a, &b)| ((a as u16 + b as u16) % self.modulus as u16) as u8)
                .collect::<Vec<_>>()
        };
        let (mut seen, mut fresh) = (HashSet::from([self.start.clone()]), vec![self.start.clone()]);
        while let Some(word) = fresh.pop() {
            fresh.extend(
                self.basis.iter().map(|row| add(&word, row)).filter(|next| seen.insert(next.clone())),
            );
        }
        seen
    }

    fn weigh(&self, word: &[u8]) -> u64 {
        word.iter().zip(&self.costs).map(|(&digit, &cost)| u64::from(digit) * u64::from(cost)).sum()
    }

    fn part(&self, places: Option<Vec<Place>>, control: &Control) -> Part {
        let space = Space::new(self.modulus, self.costs.len(), Some(self.costs.clone()), control.simd());
        let words = self.basis.iter().map(|word| space.word(word.clone().into())).collect();
        let rows = Echelon::new(&space, words, 0..space.len, control).unwrap();
        Part::new(space, Form::Basis, rows, places, 1)
    }

    /// Runs `method` from the starting word, checking every bound that it reports against `par`.
    fn run(
        &self,
        part: &Part,
        par: u64,
        control: &Control,
        method: impl FnOnce(&mut Job) -> Result<(), Limit>,
    ) -> Best {
        let word = part.space.word(self.start.clone().into());
        let mut best = Best { word, cost: self.weigh(&self.start), bound: 0 };
        let report = |cost, bound| assert!(bound <= par && par <= cost, "{bound} <= {par} <= {cost}");
        method(&mut Job { best: &mut best, control, report: &report }).unwrap();
        best.word = part.space.digits(best.word);
        assert_eq!(best.cost, self.weigh(&best.word.clone().into_bytes()));
        best
    }
}

#[test]
fn every_method_agrees_with_enumeration() {
    let mut proofs = [0; 2];
    for seed in 0..250 {
        let case = Case::random(seed);
        let coset = case.coset();
        let par = coset.iter().map(|word| case.weigh(word)).min().unwrap();
        let mut answers = HashSet::new();
        for control in controls() {
            let part = case.part(None, &control);
            let (space, basis, checks) =
                (&part.space, part.basis(&control).unwrap(), part.checks(&control).unwrap());
            assert_eq!(basis.size(), coset.len() as f64, "seed {seed}");
            let mut words = Vec::new();
            let mut check = |best: Best| {
                assert!(coset.contains(&best.word.clone().into_bytes()), "seed {seed}");
                words.push(best.word.clone());
                best.is_proven()
            };
            let exact = |method| case.run(&part, par, &control, |job| part.run(method, job));
            assert!(check(exact(Exact::Walk)));
            assert!(case.modulus != 2 || check(exact(Exact::Transform)));
            assert!(checks.size() > 1e5 || check(exact(Exact::Table)));
            let run = |method: &dyn Fn(&mut Job) -> _| case.run(&part, par, &control, method);
            proofs[0] += u32::from(check(run(&|job| Bound::default().advance(space, basis, 3e5, job))));
            for source in [Source::Basis(basis, None), Source::Checks(checks)]
                .into_iter()
                .take(1 + (space.len < 20) as usize)
            {
                check(run(&|job| {
                    Decoder::default().advance(space, source, if space.len < 20 { 2e6 } else { 5e4 }, job)
                }));
            }
            if checks.size() < 1e7 {
                let group = part.syndromes(&control).unwrap();
                let meet = |job: &mut Job| {
                    Meet::default().advance(space, group, group.of(checks, &job.best.word), 3e5, job)
                };
                proofs[1] += u32::from(check(run(&meet)));
            }
            answers.insert(words);
        }
        assert_eq!(answers.len(), 1, "SIMD levels differ on seed {seed}");
    }
    assert!(proofs.iter().all(|&count| count > 60), "{proofs:?}");
}

#[test]
fn the_planner_agrees_with_enumeration_from_a_basis_and_from_checks() {
    for seed in 1000..1300 {
        let (case, control) = (Case::random(seed), control());
        let coset = case.coset();
        let par = coset.iter().map(|word| case.weigh(word)).min().unwrap();
        let layout = || Layout {
            modulus: case.modulus,
            len: case.costs.len(),
            costs: Some(case.costs.clone()),
            unit: 1,
            shape: None,
        };
        let part = case.part(None, &control);
        let checks = part.checks(&control).unwrap().words().into_iter().map(|word| part.space.digits(word));
        let codes = [
            Code::spanned_by(layout(), case.basis.iter().map(|word| word.clone().into()).collect(), &control),
            Code::checked_by(layout(), checks.collect(), &control),
        ];
        for code in codes {
            let start =
                Best { word: case.start.clone().into(), cost: case.weigh(&case.start), bound: par / 2 };
            let report = |cost, bound| assert!(bound <= par && par <= cost, "seed {seed}");
            let best = code.unwrap().lightest(start, f64::INFINITY, &control, &report);
            let word = best.word.into_bytes();
            assert_eq!((best.cost, best.bound, case.weigh(&word)), (par, par, par), "seed {seed}");
            assert!(coset.contains(&word), "seed {seed}");
        }
    }
}

/// The quiet patterns of a plain square, a random starting word, and the cells' places. The three low bits
/// of the seed make the coset symmetric in the middle row, the middle column and the diagonal.
fn square(side: usize, seed: u64, most_cost: u32) -> (Case, Vec<Place>) {
    let (rng, rules) = (&mut Rng::with_seed(seed), Rules::grid(side, side));
    let reduction =
        Reduction::new(&Puzzle::new(&rules, rules.shape().unwrap()).unwrap(), &control()).unwrap();
    let basis: Vec<_> =
        reduction.quiet_patterns(&control()).unwrap().into_iter().map(Digits::into_bytes).collect();
    let drawn: Vec<_> = (0..side * side).map(|_| (rng.u8(..2), rng.u32(1..=most_cost))).collect();
    let places: Vec<_> = (0..side * side).map(|at| [at / side, at % side]).collect();
    let symmetric = |(at, place): (usize, &Place)| {
        let [row, column] =
            [0, 1].map(|i| if seed >> i & 1 == 1 { place[i].min(side - 1 - place[i]) } else { place[i] });
        let (digit, cost) =
            drawn[if seed & 4 != 0 && row > column { column * side + row } else { row * side + column }];
        (digit ^ basis[0][at], cost)
    };
    let (start, costs) = places.iter().enumerate().map(symmetric).unzip();
    (Case { modulus: 2, costs, basis, start }, places)
}

#[test]
fn parity_classes_agree_with_the_transform_even_when_lists_overflow() {
    let sides =
        [(9, 1), (11, 3), (19, 1), (19, 2), (23, 1), (29, 1), (33, 1), (59, 1), (16, 1), (47, 1), (9, 2)];
    for (seed, (side, most_cost)) in (0..).zip(sides.into_iter().cycle().take(88)) {
        let (mut case, places) = square(side, seed, most_cost);
        case.basis.truncate(24);
        let part = case.part(Some(places.clone()), &control());
        let (basis, start) = (part.basis(&control()).unwrap(), part.space.word(case.start.clone().into()));
        let par = part.space.weigh(&Transform::lightest(&part.space, &basis.rows, start, &control()).0);
        let mut answers = HashSet::new();
        for control in controls().step_by(if seed < 11 { 1 } else { 9 }) {
            let part = case.part(Some(places.clone()), &control);
            let classes = part.classes(&control).unwrap().unwrap();
            let best = case.run(&part, par, &control, |job| {
                classes.search_from(1 << (seed % 7), &part.space, basis, job)
            });
            assert_eq!((best.cost, best.bound), (par, par), "side {side}, seed {seed}");
            answers.insert(best.word);
        }
        assert_eq!(answers.len(), 1);
    }
}

#[test]
fn the_transform_agrees_with_the_walk_across_blocks() {
    for (side, most_cost) in [(30, 1), (19, 1000), (19, 1_000_000)] {
        let (mut case, _) = square(side, 1, most_cost);
        case.basis.truncate(18);
        let control = control();
        let part = case.part(None, &control);
        let mut start = Best { word: part.space.word(case.start.clone().into()), cost: u64::MAX, bound: 0 };
        part.run(Exact::Walk, &mut Job { best: &mut start, control: &control, report: &|_, _| {} }).unwrap();
        for control in controls() {
            assert!(case.run(&part, start.cost, &control, |job| part.run(Exact::Transform, job)).is_proven());
        }
    }
}

#[test]
fn meeting_in_the_middle_is_exact_with_little_memory() {
    let rng = &mut Rng::with_seed(7);
    let space = Space::new(2, 40, None, control().simd());
    let mut word = || (0..40).map(|_| rng.u8(..2)).collect::<Vec<_>>();
    let case =
        Case { modulus: 2, costs: vec![1; 40], start: word(), basis: (0..22).map(|_| word()).collect() };
    let (part, tight) = (case.part(None, &control()), Control::new(&Limits::default().with_memory(8000)));
    let (checks, group) = (part.checks(&control()).unwrap(), part.syndromes(&control()).unwrap());
    let rows = &part.basis(&control()).unwrap().rows;
    let par =
        space.weigh(&Transform::lightest(&space, rows, space.word(case.start.clone().into()), &control()).0);
    let meet =
        |job: &mut Job| Meet::default().advance(&space, group, group.of(checks, &job.best.word), 1e9, job);
    assert!(par > 3 && case.run(&part, par, &tight, meet).is_proven());
}

#[test]
fn checks_that_outnumber_a_syndrome_are_refused() {
    let space = Space::new(10, 26, None, control().simd());
    let units = (0..26).map(|i| space.word((0..26).map(|at| u8::from(at == i)).collect())).collect();
    let mut checks = Echelon::new(&space, units, 0..26, &control()).unwrap();
    assert!(syndromes::Syndromes::new(&space, &checks, &control()).is_err());
    checks.rows.pop();
    assert!(syndromes::Syndromes::new(&space, &checks, &control()).is_ok());
}
