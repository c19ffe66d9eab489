//! The outputs that take one line a board. A line may hold millions of numbers, so it goes out in pieces.

use std::io::{self, Write};

use crate::notation::error::printable;
use unlit_core::{Answer, Button, Goal, Limit, Obstacle, Rules, Solution, Ties};

/// How much of a long line is gathered for one write.
const PIECE: usize = 1 << 16;

/// Room for the line of a small board, so that it need not grow.
const USUAL: usize = 256;

/// The JSON for a board that has no name.
pub fn json_line(rules: &Rules, answer: &Answer) -> Vec<u8> {
    let mut line = Vec::new();
    Line::new(&mut line).json(rules, None, answer).expect("writing to a vector cannot fail");
    line
}

/// A line on its way to `out`. A short line is a single write.
pub(super) struct Line<'a> {
    pending: Vec<u8>,
    out: &'a mut dyn Write,
}

impl<'a> Line<'a> {
    pub fn new(out: &'a mut dyn Write) -> Self {
        Self { pending: Vec::with_capacity(USUAL), out }
    }

    pub fn cost(mut self, answer: &Answer) -> io::Result<()> {
        self.cost_or_status(answer);
        self.end()
    }

    pub fn moves(mut self, answer: &Answer) -> io::Result<()> {
        self.cost_or_status(answer);
        if let Some(solution) = answer.solution() {
            self.numbers(b" ", solution.presses())?;
            self.numbers(b" r", solution.reverses())?;
            self.numbers(b" h", solution.holds())?;
        }
        self.end()
    }

    pub fn json(mut self, rules: &Rules, name: Option<&str>, answer: &Answer) -> io::Result<()> {
        write!(self.pending, r#"{{"status":"{}""#, answer.status())?;
        match answer {
            Answer::Optimal(solution) | Answer::Feasible(solution) => self.solution(rules, solution)?,
            Answer::Unsolvable(obstacle) => self.obstacle(obstacle)?,
            Answer::Unknown(limit) => self.limit(Some(*limit))?,
        }
        if let Some(name) = name {
            self.key("name").name(Some(name))?;
        }
        self.pending.push(b'}');
        self.end()
    }

    fn solution(&mut self, rules: &Rules, solution: &Solution) -> io::Result<()> {
        self.key("cost").number(solution.cost());
        self.key("lower_bound").number(solution.lower_bound());
        self.key("presses").array(solution.presses())?;
        self.key("holds").array(solution.holds())?;
        if rules.both_ways() {
            self.key("reverses").array(solution.reverses())?;
        }
        if *rules.goal() == Goal::Fewest {
            self.key("left").array(solution.left())?;
        }
        if let Some(buttons) = rules.wiring().filter(|all| all.iter().any(|button| button.name().is_some())) {
            self.key("press_names").names(buttons, solution.presses())?;
            if rules.both_ways() {
                self.key("reverse_names").names(buttons, solution.reverses())?;
            }
        }
        if let Some(ties) = solution.ties() {
            self.ties(["cheapest_count", "cheapest_at_least", "cheapest"], ties, |line, tie| {
                line.pending.extend(br#"{"presses":"#);
                line.array(tie.presses())?;
                line.key("holds").array(tie.holds())?;
                line.pending.push(b'}');
                Ok(())
            })?;
        }
        self.limit(solution.limit().or(solution.ties().and_then(Ties::limit)))
    }

    /// The count, as a string since it can have any size, under the first key or else the second; and the list.
    fn ties<T>(
        &mut self,
        [exactly, at_least, list]: [&str; 3],
        ties: &Ties<T>,
        write: impl Fn(&mut Self, &T) -> io::Result<()>,
    ) -> io::Result<()> {
        write!(
            self.key(if ties.limit().is_none() { exactly } else { at_least }).pending,
            "\"{}\"",
            ties.count()
        )?;
        self.key(list).pending.push(b'[');
        for (index, tie) in ties.listed().iter().enumerate() {
            self.pending.extend((index > 0).then_some(b','));
            write(self, tie)?;
        }
        self.pending.push(b']');
        Ok(())
    }

    fn limit(&mut self, limit: Option<Limit>) -> io::Result<()> {
        limit.map_or(Ok(()), |limit| self.key("limit").name(Some(limit.name())))
    }

    fn names(&mut self, buttons: &[Button], numbers: impl Iterator<Item = usize>) -> io::Result<()> {
        self.pending.push(b'[');
        for (index, number) in numbers.enumerate() {
            self.pending.extend((index > 0).then_some(b','));
            self.name(buttons[number - 1].name())?;
        }
        self.pending.push(b']');
        Ok(())
    }

    fn obstacle(&mut self, obstacle: &Obstacle) -> io::Result<()> {
        if let Some(weights) = obstacle.witness() {
            self.key("witness").array(weights.map(usize::from))?;
        }
        self.key("repair").array(obstacle.repair())?;
        write!(self.key("repair_optimal").pending, "{}", obstacle.is_repair_optimal())?;
        let Some(ties) = obstacle.ties() else { return Ok(()) };
        self.pending.extend(br#","cheapest_count":"0","cheapest":[]"#);
        self.ties(["repair_count", "repairs_at_least", "repairs"], ties, |line, repair| {
            line.array(repair.iter().copied())
        })?;
        self.limit(ties.limit())
    }

    fn cost_or_status(&mut self, answer: &Answer) {
        match answer.solution() {
            Some(solution) => self.number(solution.cost()),
            None => self.pending.extend(answer.status().name().bytes()),
        }
    }

    fn key(&mut self, key: &str) -> &mut Self {
        for piece in [",\"", key, "\":"] {
            self.pending.extend_from_slice(piece.as_bytes());
        }
        self
    }

    /// A string or `null`. It escapes all that would command a terminal, which is more than JSON demands.
    fn name(&mut self, name: Option<&str>) -> io::Result<()> {
        for character in serde_json::to_string(&name)?.chars() {
            match printable(character) == character {
                true => self.pending.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes()),
                false => write!(self.pending, "\\u{:04x}", u32::from(character))?,
            }
        }
        if self.pending.len() < PIECE { Ok(()) } else { self.send() }
    }

    fn array(&mut self, mut numbers: impl Iterator<Item = usize>) -> io::Result<()> {
        self.pending.push(b'[');
        if let Some(first) = numbers.next() {
            self.number(first as u64);
        }
        self.numbers(b",", numbers)?;
        self.pending.push(b']');
        Ok(())
    }

    fn numbers<const N: usize>(
        &mut self,
        prefix: &[u8; N],
        mut numbers: impl Iterator<Item = usize>,
    ) -> io::Result<()> {
        numbers.try_for_each(|number| {
            self.pending.extend_from_slice(prefix);
            self.number(number as u64);
            if self.pending.len() < PIECE { Ok(()) } else { self.send() }
        })
    }

    #[inline]
    fn number(&mut self, number: u64) {
        self.pending.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
    }

    fn end(mut self) -> io::Result<()> {
        self.pending.push(b'\n');
        self.send()
    }

    fn send(&mut self) -> io::Result<()> {
        let sent = self.out.write_all(&self.pending);
        self.pending.clear();
        sent
    }
}
