//! The named games. Each is only a setting of [`Rules`].

use std::str::FromStr;

use super::{Button, Error, Goal, GoalDrawing, Pattern, Rules, Shape, Wrap};

/// A published puzzle, known by name.
///
/// ```
/// # use unlit_core as unlit;
/// let game: unlit::Game = "2000".parse()?;
/// assert_eq!(game.rules(), unlit::Rules::grid(5, 5).with_states(3));
/// # Ok::<(), unlit::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Game {
    name: &'static str,
    summary: &'static str,
    rules: fn() -> Rules,
}

const GAMES: &[Game] = &[
    Game { name: "classic", summary: "5x5, plus", rules: || Rules::grid(5, 5) },
    Game {
        name: "turn-off-lights",
        summary: "4x4, plus; a hold costs 2",
        rules: || Rules::grid(4, 4).with_hold_cost(2),
    },
    Game {
        name: "mini",
        summary: "4x4, plus, wrapped both ways",
        rules: || Rules::grid(4, 4).with_wrap(Wrap::Both),
    },
    Game { name: "deluxe", summary: "6x6, plus", rules: || Rules::grid(6, 6) },
    Game { name: "2000", summary: "5x5, plus, three states", rules: || Rules::grid(5, 5).with_states(3) },
    Game {
        name: "cube",
        summary: "six 3x3 faces as a 9x12 net; the plus continues over the edges",
        rules: cube,
    },
    Game {
        name: "merlin",
        summary: "3x3; a corner changes its block, an edge its side, the centre a plus; goal 111/101/111",
        rules: merlin,
    },
    Game { name: "xl-25", summary: "5x5, plus; goal on", rules: || Rules::grid(5, 5).with_goal(Goal::On) },
    Game {
        name: "xl-25-knight",
        summary: "5x5, knight; goal on",
        rules: || Rules::grid(5, 5).with_pattern(Pattern::Knight).with_goal(Goal::On),
    },
    Game {
        name: "orbix",
        summary: "a dodecahedron as 0/00000/00000/0; a press changes the five neighbours; goal on",
        rules: orbix,
    },
    Game {
        name: "alien-tiles",
        summary: "7x7, row-column, four states",
        rules: || Rules::grid(7, 7).with_pattern(Pattern::RowColumn).with_states(4),
    },
    Game { name: "arrow-hard", summary: "a hexagon of side 4, hex", rules: hexagon },
    Game {
        name: "arrow-expert",
        summary: "a hexagon of side 4, hex, six states",
        rules: || hexagon().with_states(6),
    },
];

impl Game {
    /// Every named game.
    pub fn all() -> &'static [Self] {
        GAMES
    }

    /// The name that selects it.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Its rules in a line.
    pub fn summary(&self) -> &'static str {
        self.summary
    }

    /// Its rules.
    pub fn rules(&self) -> Rules {
        (self.rules)()
    }
}

impl FromStr for Game {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        GAMES.iter().find(|game| game.name.eq_ignore_ascii_case(name)).copied().ok_or_else(|| {
            let typed = name.to_ascii_lowercase();
            let likeness = GAMES.iter().map(|game| (strsim::jaro_winkler(&typed, game.name), game.name));
            let nearest = likeness.filter(|&(score, _)| score > 0.75).max_by(|a, b| a.0.total_cmp(&b.0));
            let games = GAMES.iter().map(Game::name).collect();
            Error::UnknownGame { name: name.to_owned(), suggestion: nearest.map(|(_, name)| name), games }
        })
    }
}

fn centred(row_lengths: &[usize]) -> Rules {
    Rules::default().with_shape(Shape::from_rows(row_lengths.iter().map(|&len| vec![true; len])))
}

fn hexagon() -> Rules {
    centred(&[4, 5, 6, 7, 6, 5, 4]).with_pattern(Pattern::Hex)
}

/// A button for each place, changing the places that it `reaches`.
fn wire<P>(places: &[P], reaches: impl Fn(&P, &P) -> bool) -> Vec<Button> {
    let button = |from| Button::new((1..=places.len()).filter(|cell| reaches(from, &places[cell - 1])));
    places.iter().map(button).collect()
}

fn merlin() -> Rules {
    let blocks: [&[usize]; 9] = [
        &[1, 2, 4, 5],
        &[1, 2, 3],
        &[2, 3, 5, 6],
        &[1, 4, 7],
        &[2, 4, 5, 6, 8],
        &[3, 6, 9],
        &[4, 5, 7, 8],
        &[7, 8, 9],
        &[5, 6, 8, 9],
    ];
    let ring = GoalDrawing::new(Shape::rectangle(3, 3), (1..=9).map(|cell| Some(u32::from(cell != 5))));
    Rules::grid(3, 3)
        .with_wiring(blocks.map(|cells| Button::new(cells.to_vec())))
        .with_goal(Goal::Drawn(ring))
}

/// Folds the net around the origin, with cell centres two apart on faces three from it. Two cells then
/// touch when they are two apart on a face, or a diagonal step of one over an edge.
fn cube() -> Rules {
    let fold = |row: i32, column: i32| {
        let (down, right) = (row % 3 * 2 - 2, column % 3 * 2 - 2);
        match (row / 3, column / 3) {
            (0, 1) => Some([right, -3, down]),
            (1, 0) => Some([-3, down, right]),
            (1, 1) => Some([right, down, 3]),
            (1, 2) => Some([3, down, -right]),
            (1, 3) => Some([-right, down, -3]),
            (2, 1) => Some([right, 3, -down]),
            _ => None,
        }
    };
    let net = (0..9).map(|row| (0..12).map(move |column| fold(row, column)));
    let centres: Vec<_> = net.clone().flatten().flatten().collect();
    let buttons = wire(&centres, |a, b| (0..3).map(|axis| (a[axis] - b[axis]).pow(2)).sum::<i32>() <= 4);
    Rules::default()
        .with_shape(Shape::from_rows(net.map(|row| row.map(|at| at.is_some()))))
        .with_wiring(buttons)
}

/// A face has a level and, on the two rings, a bearing in tenths of a turn.
fn orbix() -> Rules {
    let ring = |level: u8| (0..5).map(move |i: u8| (level, Some(2 * i + level - 1)));
    let faces: Vec<_> = [(0, None)].into_iter().chain(ring(1)).chain(ring(2)).chain([(3, None)]).collect();
    let buttons =
        wire(&faces, |&(level, bearing), &(other_level, other_bearing)| match bearing.zip(other_bearing) {
            Some((a, b)) => matches!(a.abs_diff(b), 1 | 2 | 8 | 9),
            None => level.abs_diff(other_level) == 1,
        });
    centred(&[1, 5, 5, 1]).with_wiring(buttons).with_goal(Goal::On)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn changes(game: &str, button: usize) -> Vec<usize> {
        let rules = game.parse::<Game>().unwrap().rules();
        rules.wiring().unwrap()[button - 1].changes.iter().map(|&(cell, _)| cell).collect()
    }

    #[test]
    fn every_game_is_valid() {
        for game in Game::all() {
            assert_eq!(game.rules().validate(), Ok(()), "{}", game.name());
        }
    }

    #[test]
    fn solids_are_wired_over_their_edges() {
        assert!((1..=54).all(|button| changes("cube", button).len() == 5));
        assert_eq!(changes("cube", 1), [1, 2, 4, 10, 21]);
        assert_eq!(changes("cube", 54), [42, 43, 51, 53, 54]);
        assert!((1..=12).all(|button| changes("orbix", button).len() == 5));
        assert_eq!(changes("orbix", 7), [2, 3, 8, 11, 12]);
    }

    #[test]
    fn a_misspelt_name_gets_a_suggestion() {
        assert!("clasic".parse::<Game>().unwrap_err().to_string().ends_with("did you mean \"classic\"?"));
        assert!("zzz".parse::<Game>().unwrap_err().to_string().contains("the games are classic,"));
    }
}
