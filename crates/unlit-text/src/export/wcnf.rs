//! Weighted MaxSAT, in the format of the MaxSAT Evaluations since 2022.

use std::io::{self, BufWriter, Write};

use super::problem::Problem;
use crate::write::WriteError;
use unlit_core::{Board, Rules};

/// The most variables whose parity is stated outright, which takes 2^3 clauses.
const DIRECT: usize = 4;

/// Writes a weighted MaxSAT problem whose least cost is the board's par, in the WCNF format of the MaxSAT
/// Evaluation 2022. Its hard clauses are unsatisfiable if the board has no solution. It needs two states, and no
/// order rule.
pub fn wcnf(out: impl Write, rules: &Rules, board: &Board) -> Result<(), WriteError> {
    if rules.states() != 2 {
        return Err(WriteError::Unfit("wcnf holds two states; lp holds any number".to_owned()));
    }
    let mut out = BufWriter::new(out);
    write(&mut out, &Problem::new(rules, board)?)?;
    Ok(out.flush()?)
}

fn write(out: &mut impl Write, problem: &Problem) -> io::Result<()> {
    let unknowns = || (1..).zip(&problem.equations.unknowns);
    writeln!(out, "c {}", problem.title())?;
    unknowns().try_for_each(|(variable, unknown)| {
        writeln!(out, "c {variable}: {}", problem.meaning(unknown.role))
    })?;
    writeln!(out, "c Later variables hold the parities of parts of a cell's sum.")?;
    let mut last = problem.equations.unknowns.len();
    for row in &problem.rows {
        let mut sum: Vec<_> = row.terms.iter().map(|&(index, _)| index + 1).collect();
        while sum.len() > DIRECT {
            last += 1;
            let mut part = sum.split_off(sum.len() - (DIRECT - 1));
            part.push(last);
            write_parity(out, &part, 0)?;
            sum.push(last);
        }
        if sum.is_empty() {
            // Some solvers refuse an empty clause, so a variable that is false stands for the empty sum.
            last += 1;
            write_parity(out, &[last], 0)?;
            sum.push(last);
        }
        write_parity(out, &sum, row.gap)?;
    }
    for (variable, unknown) in unknowns().filter(|(_, unknown)| unknown.cost > 0) {
        writeln!(out, "{} -{variable} 0", unknown.cost)?;
    }
    Ok(())
}

/// A hard clause against each assignment of the wrong parity.
fn write_parity(out: &mut impl Write, variables: &[usize], parity: u8) -> io::Result<()> {
    for assignment in (0..1u32 << variables.len()).filter(|bits| bits.count_ones() % 2 != u32::from(parity)) {
        write!(out, "h")?;
        for (bit, variable) in variables.iter().enumerate() {
            write!(out, " {}{variable}", if assignment >> bit & 1 == 1 { "-" } else { "" })?;
        }
        writeln!(out, " 0")?;
    }
    Ok(())
}
