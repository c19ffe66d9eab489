//! The options for end stops, walks, tiles and cells with their own states.

use super::{Options, option_values};
use crate::notation::ReadError;
use unlit_core::testing::{can_be_typed, random_mechanism};
use unlit_core::{Button, Ends, Goal, Pattern, Rules, Shape, Tile, Tiles};

fn rules(settings: &[(&str, &str)]) -> Result<Rules, ReadError> {
    let mut options = Options::default();
    settings.iter().try_for_each(|(name, value)| options.set(name, value))?;
    options.rules()
}

fn point() -> Pattern {
    Pattern::Drawn("1".parse().unwrap())
}

#[test]
fn stored_files_keep_their_meaning() {
    let lock = Rules::default()
        .with_cell_states("775".parse().unwrap())
        .with_down(true)
        .with_ends(Ends::Stop)
        .with_both_ways(true)
        .with_goal(Goal::All(4))
        .with_pattern(Pattern::with_amounts(Shape::rectangle(1, 3), [1, -2, 0]).unwrap());
    assert_eq!(rules(&[("rules", include_str!("../../tests/fixtures/rules-v1-lock.json"))]).unwrap(), lock);
    let legend = [
        ('R', Tile::default().with_pattern(Pattern::RowColumn).with_cost(2)),
        ('T', Tile::default().with_states(3)),
        ('L', Tile::default().with_locked(true)),
    ];
    let tiles = Tiles::new(["..R", "T~L"], legend).unwrap();
    let floor =
        Rules::default().with_tiles(tiles).with_pattern(point()).with_walk(Pattern::King).with_start([1, 4]);
    assert_eq!(rules(&[("rules", include_str!("../../tests/fixtures/rules-v1-floor.json"))]).unwrap(), floor);
}

/// What comes back may be stated in another way, but never again after that, and it is the same puzzle.
#[test]
fn all_mechanisms_survive_a_file_and_a_link() {
    use unlit_core::testing::definition::{presses, states, steps};

    let rng = &mut fastrand::Rng::with_seed(1);
    let meaning = |rules: &Rules| {
        let shape = rules.shape().unwrap();
        let goal = Vec::from_iter((0..shape.cells()).map(|cell| rules.goal().state_of(cell)));
        let play =
            (rules.ends(), rules.order(), rules.both_ways(), rules.hold_cost(), rules.start().to_vec());
        (presses(rules, shape), states(rules, shape), steps(rules, shape), goal, play)
    };
    let mut equal = 0;
    for expected in std::iter::repeat_with(|| random_mechanism(rng, 1 << 16)).filter(can_be_typed).take(1000)
    {
        let (file, values) = (expected.to_json(), option_values(&expected));
        let from_file = Rules::from_json(&file).unwrap_or_else(|error| panic!("{file}: {error}"));
        let from_link =
            rules(&Vec::from_iter(values.iter().map(|(name, value)| (*name, value.as_str())))).unwrap();
        assert_eq!((meaning(&from_file), &from_link), (meaning(&expected), &from_file), "{file}");
        equal += usize::from(from_file == expected);
    }
    assert!(equal > 950, "only {equal} came back as they were");
}

#[test]
fn a_walk_can_follow_a_graph_whatever_a_press_does() {
    let (graph, edges) = (("graph", "1 2\n2 3\n1 3\n3 4"), [(1, 2), (2, 3), (1, 3), (3, 4)]);
    let steps = |rules: &Rules| unlit_core::testing::definition::steps(rules, &Shape::rectangle(1, 4));
    let expected = steps(&Rules::default().with_walk_along(edges));
    let alone = rules(&[graph, ("walk", "graph"), ("pattern", "1")]).unwrap();
    assert_eq!((alone.pattern(), steps(&alone)), (Some(&point()), expected.clone()));
    let wired = rules(&[graph, ("walk", "graph"), ("wiring", "1 2 3 1,4")]).unwrap();
    assert_eq!(
        (wired.wiring().unwrap().last(), steps(&wired)),
        (Some(&Button::new([1, 4])), expected.clone())
    );
    let both = rules(&[graph, ("walk", "graph")]).unwrap();
    assert_eq!((both.pattern(), both.wiring(), steps(&both)), (None, None, expected));
}

#[test]
fn a_goal_of_one_cell_is_that_state_everywhere() {
    let goal = |settings: &[_]| rules(settings).unwrap().goal().clone();
    assert_eq!(goal(&[("states", "7"), ("goal", "4")]), Goal::All(4));
    assert_eq!(goal(&[("symbols", "1,2,3,4,5,6,7"), ("goal", "4")]), Goal::All(3));
    assert_eq!(goal(&[("states", "360"), ("goal", "180")]), Goal::All(180));
    assert_eq!(goal(&[("goal", "1")]), Goal::On);
    assert!(matches!(goal(&[("goal", "10")]), Goal::Drawn(_)));
}

#[test]
fn a_dash_in_a_pattern_is_a_sign_only_among_numbers() {
    let pattern = |text| rules(&[("states", "5"), ("pattern", text)]).unwrap().pattern().cloned().unwrap();
    let amounts = |amounts: [i32; 9]| Pattern::with_amounts(Shape::rectangle(3, 3), amounts).unwrap();
    assert_eq!(pattern("-1-/111/-1-"), amounts([0, 1, 0, 1, 1, 1, 0, 1, 0]));
    assert_eq!(pattern("010/121/010"), amounts([0, 1, 0, 1, 2, 1, 0, 1, 0]));
    for text in ["0,-1,0/-1,4,-1/0,-1,0", "0 -1 0\n-1 4 -1\n0 -1 0", "[[0,-1,0],[-1,4,-1],[0,-1,0]]"] {
        assert_eq!(pattern(text), amounts([0, -1, 0, -1, 4, -1, 0, -1, 0]), "{text}");
    }
}

#[test]
fn what_makes_no_sense_is_refused_with_the_reason() {
    let file = |keys: &str| format!("{{\"version\": 1, {keys}}}");
    let cases: [(&[(&str, &str)], &str); 16] = [
        (&[("states", "1000000001")], "from 2 to 1000000000"),
        (&[("states", "4,1,9")], "not \"1\""),
        (&[("states", "4,7,9"), ("size", "2x2")], "the states are drawn 1x3, but the board is 2x2"),
        (&[("states", "4,7,9"), ("goal", "5")], "with 4 states the highest is 3"),
        (&[("pattern", "0,-2,0")], "with 2 states the most is 1 either way"),
        (
            &[("pattern", "1,1,-1"), ("states", "3"), ("size", "1x2"), ("wrap", "both")],
            "two different amounts",
        ),
        (&[("start", "3")], "a start needs a walk"),
        (&[("walk", "plus"), ("start", "10"), ("size", "3x3")], "the buttons are 1 to 9"),
        (&[("walk", "plus"), ("pattern", "lines")], "a walk needs a button on each cell"),
        (&[("walk", "graph")], "needs a graph"),
        (&[("ends", "stop"), ("goal", "fewest")], "do not come round"),
        (&[("tiles", "..R")], "a key of a rules file"),
        (&[("rules", &file(r#""tiles": ["..R"]"#))], "'R' is not in the legend"),
        (&[("rules", &file(r#""tiles": [".R"], "legend": {"R": {"colour": 1}}"#))], "unknown field `colour`"),
        (&[("rules", &file(r#""tiles": [".."], "size": "3x3""#))], "the tiles are drawn 1x2"),
        (&[("rules", &file(r#""tiles": [".T"], "legend": {"T": {"states": 1}}"#))], "from 2 to"),
    ];
    for (settings, words) in cases {
        let message = rules(settings).unwrap_err().to_string();
        assert!(message.contains(words), "{settings:?}: {message}");
    }
}
