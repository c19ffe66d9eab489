//! Decides what each look stands for: a state, or a gap.

mod lit;
mod names;

use crate::colour::Colour;
use crate::error::Error;
use crate::options::{Custom, Looks, Options, UNLIT};
use crate::reading::Look;
use crate::sort::Sorted;
use crate::statistics::least;

/// A third look on less than this share of the cells more likely blocks them than is a state.
const RARE: f32 = 0.17;

pub(crate) struct Meaning {
    /// For each look as it was sorted, its place in `looks`.
    pub ranks: Vec<usize>,
    /// Dark before lit, or from the darkest if there are more. Those that seem to be gaps come last.
    pub looks: Vec<Look>,
    pub states: u8,
    pub is_count_doubtful: bool,
    pub is_order_doubtful: bool,
}

pub(crate) fn of(sorted: &Sorted, options: &Options) -> Result<Meaning, Error> {
    let (mut order, gaps) = states_and_gaps(sorted, options);
    let states = options.states.unwrap_or(order.len().max(2) as u8);
    let (mut first_state, mut is_order_doubtful) = (0, true);
    if states == 2 {
        let guess = lit::guess(sorted, &order);
        order.sort_by_key(|&look| guess.lit == Some(look));
        first_state = u8::from(order.len() == 1 && guess.lit.is_some());
        is_order_doubtful = !guess.is_sure;
    } else {
        // The median is the ground that a digit stands on. The mean tells apart looks that have the same ground.
        let templates = &sorted.looks.templates;
        let brightness =
            |look: usize| Colour::median(&templates[look]).luma + 0.1 * Colour::mean(&templates[look]).luma;
        order.sort_by(|&a, &b| brightness(a).total_cmp(&brightness(b)));
    }
    let mut guesses: Vec<Option<u8>> = (first_state..).take(order.len()).map(Some).collect();
    order.extend(&gaps);
    guesses.resize(order.len(), None);

    let mut names = names::distinct(&sorted.colours);
    if let Some(motley) = sorted.motley {
        names = names::distinct(&sorted.colours[..motley]);
        names.push("coloured".to_owned());
    }
    let look = |(&look, state): (&usize, _)| Look {
        colour: names[look].clone(),
        state,
        cells: sorted.looks.count(look),
    };
    let mut meaning = Meaning {
        ranks: (0..order.len()).filter_map(|look| order.iter().position(|&other| other == look)).collect(),
        looks: order.iter().zip(guesses).map(look).collect(),
        states,
        is_count_doubtful: sorted.may_have_more || !gaps.is_empty() || states > options.states.unwrap_or(2),
        is_order_doubtful,
    };
    meaning.obey(options)?;
    Ok(meaning)
}

/// The looks that seem to be states, and those that seem to be gaps: the background's, and then the rarest.
fn states_and_gaps(sorted: &Sorted, options: &Options) -> (Vec<usize>, Vec<usize>) {
    let (mut states, mut gaps): (Vec<usize>, _) = ((0..sorted.colours.len()).collect(), Vec::new());
    let share = |look: usize| sorted.looks.count(look) as f32 / sorted.looks.labels.len() as f32;
    let is_background = |look: usize| sorted.colours[look].distance(sorted.background) < 8.0;
    let most = match options.states {
        Some(most) => most.into(),
        None if states.len() == 3 && states.iter().any(|&look| share(look) < RARE) => 2,
        None => states.len(),
    };
    while states.len() > most {
        let worth = |&at: &usize| share(states[at]) * if is_background(states[at]) { 0.5 } else { 1.0 };
        gaps.extend(least(0..states.len(), worth).map(|at| states.remove(at)));
    }
    (states, gaps)
}

impl Meaning {
    /// Replaces the guesses by what the options say.
    fn obey(&mut self, options: &Options) -> Result<(), Error> {
        if let Some(given) = options.looks.clone().or_else(|| self.customary(options.custom?)) {
            let colours: Vec<String> = self.looks.iter().map(|look| look.colour.clone()).collect();
            let states = match &given {
                Looks::Colours(given) => by_colour(given, &colours)?,
                Looks::States(given) => self.by_rank(given),
            };
            self.states = options.expected_states();
            let taken: Vec<usize> = states.iter().flatten().copied().collect();
            let is_sound = |at: usize| taken[at] < self.states.into() && !taken[..at].contains(&taken[at]);
            if taken.len() < colours.len().min(2) || !(0..taken.len()).all(is_sound) {
                return Err(Error::WrongLooks { looks: colours, states: self.states });
            }
            for (look, state) in self.looks.iter_mut().zip(states) {
                look.state = state.map(|state| state as u8);
            }
            (self.is_count_doubtful, self.is_order_doubtful) = (false, false);
        }
        if options.invert {
            for state in self.looks.iter_mut().flat_map(|look| &mut look.state) {
                *state = self.states - 1 - *state;
            }
            self.is_order_doubtful &= self.states > 2;
        }
        Ok(())
    }

    /// The looks that a game's custom gives, if it leaves no choice.
    fn customary(&self, custom: Custom) -> Option<Looks> {
        let states = match custom {
            Custom::Brightness => {
                (0..self.states).take_while(|_| self.looks.len() == usize::from(self.states)).collect()
            }
            Custom::Colours(colours) => {
                let state =
                    |name: &str| colours.iter().position(|&colour| colour == name).map(|state| state as u8);
                self.looks
                    .iter()
                    .map(|look| state(&look.colour).or(state(UNLIT)))
                    .collect::<Option<Vec<u8>>>()?
            }
        };
        let is_clear = states.len() == self.looks.len()
            && (0..states.len()).all(|at| !states[..at].contains(&states[at]));
        (is_clear && !self.is_count_doubtful).then_some(Looks::States(states))
    }

    /// The state of each look, from a list in the looks' order. A list that is too short gives none.
    fn by_rank(&self, given: &[u8]) -> Vec<Option<usize>> {
        let ranks = self.looks.iter().zip(0..).map(|(look, rank)| look.state.map_or(rank, usize::from));
        let states: Option<Vec<_>> = ranks.map(|rank| Some(Some(usize::from(*given.get(rank)?)))).collect();
        states.unwrap_or_default()
    }
}

/// The state of each look, from the colour of each state. A state may be missing from the board, and a look may be
/// left out as a gap; but both at once are a slip of the pen.
fn by_colour(given: &[String], colours: &[String]) -> Result<Vec<Option<usize>>, Error> {
    let state = |colour: &String| given.iter().position(|word| names::is_spelling(word, colour));
    let states: Vec<Option<usize>> = colours.iter().map(state).collect();
    match (0..given.len()).find(|&state| !states.contains(&Some(state))) {
        Some(unused) if states.contains(&None) => {
            Err(Error::UnknownLook { colour: given[unused].clone(), looks: colours.to_vec() })
        }
        _ => Ok(states),
    }
}
