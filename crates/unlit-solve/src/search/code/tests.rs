//! Every method against plain enumeration, on codes small enough for both.

use std::collections::HashSet;
use std::sync::Mutex;

use fastrand::Rng;

use super::columns::Place;
use super::decode::{Decoder, Origin};
use super::disjoint::DisjointSets;
use super::job::Job;
use super::meet::Meeting;
use super::planner::{Planner, Proof};
use super::transform::Transform;
use super::*;
use crate::reduce::Reduction;
use unlit_core::model::Puzzle;
use unlit_core::testing::{control, controls};
use unlit_core::{Limits, Rules};

struct Case {
    modulus: u8,
    costs: Vec<u32>,
    two_way: usize,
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
        let (start, basis) = (word(), (0..rank).map(|_| word()).collect());
        Self { modulus, costs, two_way: rng.choice([0, 0, len / 2, len]).unwrap(), start, basis }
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

    /// The par of a two-state case that is too large to list, by the transform.
    fn coset_par(&self) -> u64 {
        let component = self.component(None, &control());
        let (space, rows) = (&component.space, &component.basis(&control()).unwrap().rows);
        space.weigh(&Transform::lightest(space, rows, space.word(self.start.clone().into()), &control()).0)
    }

    fn weigh(&self, word: &[u8]) -> u64 {
        let count =
            |at: usize| if at < self.two_way { word[at].min(self.modulus - word[at]) } else { word[at] };
        (0..word.len()).map(|at| u64::from(count(at)) * u64::from(self.costs[at])).sum()
    }

    fn component(&self, places: Option<Vec<Place>>, control: &Control) -> Component {
        let space = Space::new(self.modulus, self.costs.len(), Some(self.costs.clone()), control.simd())
            .with_two_way(self.two_way);
        let words = self.basis.iter().map(|word| space.word(word.clone().into())).collect();
        let rows = Echelon::new(&space, words, space.free_last(0..space.len), control).unwrap();
        Component::new(space, Form::Basis, rows, places)
    }

    /// Runs `method` from the starting word, checking every bound that it reports against `par`.
    fn run(
        &self,
        component: &Component,
        par: u64,
        control: &Control,
        method: impl FnOnce(&mut Job) -> Result<(), Limit>,
    ) -> Best {
        let word = component.space.word(self.start.clone().into());
        let mut best = Best { word, cost: self.weigh(&self.start), bound: 0 };
        let report = |cost, bound| assert!(bound <= par && par <= cost, "{bound} <= {par} <= {cost}");
        let period = component.basis(control).unwrap().period(&component.space);
        method(&mut Job { best: &mut best, period, control, report: &report }).unwrap();
        best.word = component.space.digits(best.word);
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
            let component = case.component(None, &control);
            let (space, basis, checks) =
                (&component.space, component.basis(&control).unwrap(), component.checks(&control).unwrap());
            assert_eq!(basis.size(), coset.len() as f64, "seed {seed}");
            let mut words = Vec::new();
            let mut check = |best: Best| {
                assert!(coset.contains(&best.word.clone().into_bytes()), "seed {seed}");
                words.push(best.word.clone());
                best.is_proven()
            };
            let exact = |method| {
                case.run(&component, par, &control, |job| Planner::new(&component).prove(method, job))
            };
            assert!(check(exact(Proof::Walk)));
            assert!(case.modulus != 2 || check(exact(Proof::Transform)));
            assert!(
                case.modulus > 12 || case.weigh(&case.start) > fold::MOST_COST || check(exact(Proof::Fold))
            );
            assert!(checks.size() > 1e5 || check(exact(Proof::Table)));
            let run = |method: &dyn Fn(&mut Job) -> _| case.run(&component, par, &control, method);
            proofs[0] += u32::from(check(run(&|job| {
                DisjointSets::default().advance(space, basis, Work::micros(300.0), job)
            })));
            for origin in [Origin::Basis(basis, None), Origin::Checks(checks)]
                .into_iter()
                .take(1 + (space.len < 20) as usize)
            {
                check(run(&|job| {
                    Decoder::default().advance(
                        space,
                        origin,
                        Work::micros(if space.len < 20 { 2000.0 } else { 50.0 }),
                        job,
                    )
                }));
            }
            if checks.size() < 1e7 {
                let group = component.syndromes(&control).unwrap();
                let meet = |job: &mut Job| {
                    Meeting::default().advance(
                        space,
                        group,
                        group.of(checks, &job.best.word),
                        Work::micros(300.0),
                        job,
                    )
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
        let coordinates = || Coordinates {
            modulus: case.modulus,
            len: case.costs.len(),
            costs: Some(case.costs.clone()),
            unit: 1,
            two_way: case.two_way,
            shape: None,
        };
        let component = case.component(None, &control);
        let checks =
            component.checks(&control).unwrap().words().into_iter().map(|word| component.space.digits(word));
        let codes = [
            Code::spanned_by(
                coordinates(),
                case.basis.iter().map(|word| word.clone().into()).collect(),
                &control,
            ),
            Code::checked_by(coordinates(), checks.collect(), &control),
        ];
        for code in codes {
            let start =
                Best { word: case.start.clone().into(), cost: case.weigh(&case.start), bound: par / 2 };
            let report = |cost, bound| assert!(bound <= par && par <= cost, "seed {seed}");
            let code = code.unwrap();
            let (mut search, mut effort) = (code.search(start), Work::micros(20.0));
            while !search.is_proven() {
                search.round(effort, Work::UNLIMITED, &control, &report).unwrap();
                effort = effort * 2.0;
            }
            let word = search.word().into_bytes();
            assert_eq!((search.cost(), search.bound(), case.weigh(&word)), (par, par, par), "seed {seed}");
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
    (Case { modulus: 2, two_way: 0, costs, basis, start }, places)
}

#[test]
fn parity_classes_agree_with_the_transform_even_when_lists_overflow() {
    let sides =
        [(9, 1), (11, 3), (19, 1), (19, 2), (23, 1), (29, 1), (33, 1), (59, 1), (16, 1), (47, 1), (9, 2)];
    for (seed, (side, most_cost)) in (0..).zip(sides.into_iter().cycle().take(88)) {
        let (mut case, places) = square(side, seed, most_cost);
        case.basis.truncate(24);
        let component = case.component(Some(places.clone()), &control());
        let (basis, par) = (component.basis(&control()).unwrap(), case.coset_par());
        let mut answers = HashSet::new();
        for control in controls().step_by(if seed < 11 { 1 } else { 9 }) {
            let component = case.component(Some(places.clone()), &control);
            let classes = component.classes(&control).unwrap().unwrap();
            let best = case.run(&component, par, &control, |job| {
                classes.search(1 << (seed % 7), &component.space, basis, job)
            });
            assert_eq!((best.cost, best.bound), (par, par), "side {side}, seed {seed}");
            answers.insert(best.word);
        }
        assert_eq!(answers.len(), 1);
    }
}

#[test]
fn parity_classes_meet_each_tie_once_even_when_lists_overflow() {
    let (control, mut tied) = (&control(), 0);
    for (seed, side) in (0..32).zip([9, 19, 16, 23, 11].into_iter().cycle()) {
        let (mut case, places) = square(side, seed, 1 + u32::from(seed % 3 == 0));
        case.basis.truncate(14);
        let component = case.component(Some(places), control);
        let (space, basis) = (&component.space, component.basis(control).unwrap());
        let start = space.word(case.start.clone().into());
        let walked = Walk::all(space, basis).run(&start, usize::MAX, case.coset_par() + 1, control).lightest;
        let ties: HashSet<_> = walked.iter().map(|(_, word)| word.clone()).collect();

        let (classes, met) = (component.classes(control).unwrap().unwrap(), Mutex::new(Vec::new()));
        let visit = |tie| met.lock().unwrap().push(tie);
        classes.each_tie(1 << (seed % 7), space, basis, &walked[0].1, &visit, control).unwrap();
        let met = met.into_inner().unwrap();
        assert_eq!((met.len(), HashSet::from_iter(met)), (ties.len(), ties.clone()), "seed {seed}");
        tied += usize::from(ties.len() > 1);
    }
    assert!(tied > 10, "{tied}");
}

#[test]
fn the_transform_agrees_with_the_walk_across_blocks() {
    for (side, most_cost) in [(30, 1), (19, 1000), (19, 1_000_000)] {
        let (mut case, _) = square(side, 1, most_cost);
        case.basis.truncate(18);
        let control = control();
        let component = case.component(None, &control);
        let mut start =
            Best { word: component.space.word(case.start.clone().into()), cost: u64::MAX, bound: 0 };
        Planner::new(&component)
            .prove(
                Proof::Walk,
                &mut Job { best: &mut start, period: 1, control: &control, report: &|_, _| {} },
            )
            .unwrap();
        for control in controls() {
            assert!(
                case.run(&component, start.cost, &control, |job| Planner::new(&component)
                    .prove(Proof::Transform, job))
                    .is_proven()
            );
        }
    }
}

#[test]
fn folding_agrees_with_the_walk_across_tasks() {
    let rng = &mut Rng::with_seed(4);
    for (modulus, rank, two_way) in [(3, 10, 0), (4, 8, 20), (5, 7, 0), (6, 6, 40), (40, 3, 0)] {
        let mut word = |scale| Vec::from_iter((0..40).map(|_| rng.u8(..modulus) * scale % modulus));
        let (start, basis) = (word(1), (0..rank).map(|row| word(1 + row / 5)).collect());
        let case = Case { modulus, costs: (0..40).map(|_| rng.u32(..4)).collect(), two_way, basis, start };
        let (control, component) = (control(), case.component(None, &control()));
        let (space, start) = (&component.space, component.space.word(case.start.clone().into()));
        let walk = Walk::all(space, component.basis(&control).unwrap());
        let par = walk.run(&start, 1, u64::MAX, &control).lightest[0].0;
        let best =
            case.run(&component, par, &control, |job| Planner::new(&component).prove(Proof::Fold, job));
        assert_eq!((best.cost, best.bound), (par, par), "{modulus} states");
    }
}

#[test]
fn the_transform_lists_the_costs_that_the_walk_does() {
    let (mut case, _) = square(19, 2, 3);
    case.basis.truncate(14);
    let (control, component) = (control(), case.component(None, &control()));
    let (space, basis) = (&component.space, component.basis(&control).unwrap());
    let start = space.word(case.start.clone().into());
    let (words, finished) = Transform::list(space, &basis.rows, &start, 50, &control);
    let walked = Walk::all(space, basis).run(&start, 50, u64::MAX, &control).lightest;
    assert_eq!((finished, HashSet::<&Digits>::from_iter(&words).len()), (Ok(()), 50));
    assert!(words.iter().map(|word| space.weigh(word)).eq(walked.iter().map(|&(cost, _)| cost)));
}

#[test]
fn the_transform_lists_the_first_of_countless_ties() {
    let pair = |row: usize| Vec::from_iter((0..40).map(|at| u8::from(at / 2 == row)));
    let (start, basis) = ((0..40).map(|at| at % 2).collect(), (0..20).map(pair).collect());
    let case = Case { modulus: 2, costs: vec![1; 40], two_way: 0, basis, start };
    let (control, component) = (control(), case.component(None, &control()));
    let (space, rows) = (&component.space, &component.basis(&control).unwrap().rows);
    let start = space.word(case.start.clone().into());
    let [all, first_rows] = [20, 2].map(|rank| Transform::list(space, &rows[..rank], &start, 4, &control));
    assert_eq!(all, first_rows);
}

#[test]
fn meeting_in_the_middle_is_exact_with_little_memory() {
    let rng = &mut Rng::with_seed(7);
    let space = Space::new(2, 40, None, control().simd());
    let mut word = || (0..40).map(|_| rng.u8(..2)).collect::<Vec<_>>();
    let case = Case {
        modulus: 2,
        two_way: 0,
        costs: vec![1; 40],
        start: word(),
        basis: (0..22).map(|_| word()).collect(),
    };
    let component = case.component(None, &control());
    let (checks, group) = (component.checks(&control()).unwrap(), component.syndromes(&control()).unwrap());
    let par = case.coset_par();
    let meet = |job: &mut Job| {
        Meeting::default().advance(&space, group, group.of(checks, &job.best.word), Work::seconds(1.0), job)
    };
    let mut refusing = Limits::default();
    refusing.largest_grant = 8000;
    for limits in [Limits::default().with_memory(8000), refusing] {
        let tight = Control::new(&limits);
        assert!(par > 3 && case.run(&component, par, &tight, meet).is_proven());
        assert!(matches!(tight.limit_met(), Some(Limit::Memory { .. })));
    }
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

#[test]
fn a_screened_walk_sees_what_a_plain_one_does() {
    for seed in 0..24 {
        let rng = &mut Rng::with_seed(seed);
        let (len, most) = (rng.choice([30, 70, 150, 400]).unwrap(), rng.u32(1..=3));
        let costs = (0..len).map(|_| rng.u32(most / 2 + 1..=most)).collect();
        let mut word = || (0..len).map(|_| rng.u8(..2)).collect::<Vec<_>>();
        let case =
            Case { modulus: 2, two_way: 0, costs, start: word(), basis: (0..14).map(|_| word()).collect() };
        for control in controls() {
            let component = case.component(None, &control);
            let (space, basis) = (&component.space, component.basis(&control).unwrap());
            let walk = || Walk::new(space, basis, |pivot| pivot > 1, 3 + seed % 6);
            let start = space.word(case.start.clone().into());
            let plain = walk().run(&start, 1, u64::MAX, &control);
            let par = case.coset_par();
            // The ceiling leaves only the very lightest to be found, so the screen has most to rule out.
            let screened = walk().screened().run(&start, 1, plain.lightest[0].0 + 1, &control);
            assert!((par..=plain.lightest[0].0).contains(&screened.lightest[0].0), "seed {seed}");
            assert!(screened.unseen > 3 + seed % 6, "seed {seed}");
        }
    }
}

#[test]
fn disjoint_sets_prove_codes_of_half_rate() {
    for seed in 0..12 {
        let rng = &mut Rng::with_seed(seed);
        let mut word = || {
            let mut word: Vec<_> = (0..42).map(|_| rng.u8(..2)).collect();
            // Every other code has words of even weight only, so that its bound is rounded up.
            word[0] ^= word.iter().sum::<u8>() % 2 * (seed % 2) as u8;
            word
        };
        let basis = (0..19 + seed % 3).map(|_| word()).collect();
        let start = (0..42).map(|_| rng.u8(..2)).collect();
        let case = Case { modulus: 2, two_way: 0, costs: vec![1; 42], start, basis };
        let (par, control) = (case.coset_par(), control());
        let component = case.component(None, &control);
        let prove = |job: &mut Job| Planner::new(&component).prove(Proof::DisjointSets, job);
        assert!(case.run(&component, par, &control, prove).is_proven());
    }
}

/// Rows and columns with their coordinates shuffled, and perhaps holes, amounts, a coordinate for each line alone,
/// a stray word, or the rule that the lines' counts sum to zero.
fn lines(seed: u64) -> Case {
    let rng = &mut Rng::with_seed(seed);
    let (modulus, rows, columns): (u8, usize, usize) =
        rng.choice([(2, 5, 6), (2, 3, 9), (2, 6, 6), (2, 1, 8), (3, 3, 4), (4, 2, 3), (6, 2, 2)]).unwrap();
    let [has_holes, has_amounts, has_own, has_stray, has_rule, has_costs] =
        [(); 6].map(|()| rng.u8(..3) == 0);
    let mut touched: Vec<_> = (0..rows * columns).map(|at| vec![at / columns, rows + at % columns]).collect();
    touched.retain(|_| !has_holes || rng.u8(..8) > 0);
    touched.extend((0..rows + columns).filter(|_| has_own).map(|line| vec![line]));
    rng.shuffle(&mut touched);
    let mut line = |line| {
        let digit = |lines: &Vec<_>| {
            u8::from(lines.contains(&line)) * if has_amounts { rng.u8(1..modulus) } else { 1 }
        };
        touched.iter().map(digit).collect::<Vec<_>>()
    };
    let mut basis: Vec<_> = (0..rows + columns).map(&mut line).collect();
    if has_rule {
        let last = basis.pop().unwrap();
        for (digit, other) in basis.iter_mut().flat_map(|word| word.iter_mut().zip(&last)) {
            *digit = (*digit + modulus - other) % modulus;
        }
    }
    let mut word = || touched.iter().map(|_| rng.u8(..modulus)).collect::<Vec<_>>();
    basis.extend(has_stray.then(&mut word));
    let start = word();
    let costs = touched.iter().map(|_| if has_costs { rng.u32(..4) } else { 1 }).collect();
    Case { modulus, costs, two_way: rng.choice([0, start.len() / 2]).unwrap(), basis, start }
}

#[test]
fn lines_agree_with_enumeration() {
    for seed in 0..150 {
        let (case, control) = (lines(seed), control());
        let coset = case.coset();
        let par = coset.iter().map(|word| case.weigh(word)).min().unwrap();
        let whole = case.component(None, &control);
        let basis = whole.basis(&control).unwrap().clone().without_free_rows(&whole.space);
        let component = Component::new(whole.space, Form::Basis, basis, None);
        let best =
            case.run(&component, par, &control, |job| Planner::new(&component).prove(Proof::Lines, job));
        assert!(best.is_proven() && coset.contains(&best.word.into_bytes()), "seed {seed}");
    }
}

#[test]
fn the_lines_of_row_and_column_presses_are_found_in_any_sequence() {
    let control = control();
    for (rows, columns, states) in
        [(9, 9, 2), (9, 11, 2), (3, 21, 2), (8, 9, 2), (10, 10, 3), (9, 9, 4), (11, 11, 4), (7, 7, 6)]
    {
        let rules =
            Rules::grid(rows, columns).with_pattern(unlit_core::Pattern::RowColumn).with_states(states);
        let reduction =
            Reduction::new(&Puzzle::new(&rules, rules.shape().unwrap()).unwrap(), &control).unwrap();
        for seed in 0..4 {
            let mut sequence: Vec<_> = (0..rows * columns).collect();
            Rng::with_seed(seed).shuffle(&mut sequence);
            let shuffled = |word: Digits| sequence.iter().map(|&at| word.get(at)).collect();
            let basis = reduction.quiet_patterns(&control).unwrap().into_iter().map(shuffled).collect();
            let len = sequence.len();
            let coordinates =
                Coordinates { modulus: states, len, costs: None, unit: 1, two_way: 0, shape: None };
            let code = Code::spanned_by(coordinates, basis, &control).unwrap();
            assert!(code.is_grid(&control).unwrap(), "{rows}x{columns} with {states} states, seed {seed}");
        }
    }
}

#[test]
fn a_table_is_planned_by_its_entries_and_not_by_the_cosets() {
    // Modulo 16, the check `8 4 2 1` has four rows in Howell form: 16 cosets, and 16 * 8 * 4 * 2 entries.
    let (space, control) = (Space::new(16, 4, None, control().simd()), control());
    let checks = Echelon::new(&space, vec![space.word(vec![8, 4, 2, 1].into())], 0..4, &control).unwrap();
    let component = Component::new(space, Form::Checks, checks, None);
    let (_, bytes) = component.table_needs(&control).unwrap().unwrap();
    assert_eq!((component.checks_size.words, bytes), (16.0, unlit_core::control::Bytes::of::<u64>(1024)));
}

#[test]
fn a_method_that_lacks_memory_gives_way_to_the_next() {
    let mut refusing = Limits::default();
    refusing.largest_grant = 0;
    for limits in [Limits::default().with_memory(64), refusing] {
        let mut refusals = 0;
        for seed in 2000..2030 {
            let (case, tight) = (Case::random(seed), Control::new(&limits));
            let par = case.coset().iter().map(|word| case.weigh(word)).min().unwrap();
            let component = case.component(None, &control());
            let round =
                |job: &mut Job| Planner::new(&component).round(Work::seconds(1.0), Work::UNLIMITED, job);
            assert!(case.run(&component, par, &tight, round).is_proven(), "seed {seed}");
            refusals += usize::from(tight.limit_met().is_some());
        }
        assert!(refusals > 0);
    }
}
