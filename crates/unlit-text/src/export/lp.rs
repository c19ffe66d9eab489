//! An integer programme in the LP format of CPLEX.

use std::io::{self, BufWriter, Write};

use super::problem::{Problem, Row};
use crate::write::WriteError;
use unlit_core::equations::Role;
use unlit_core::{Board, Rules};

/// Some solvers read at most 255 characters of a line.
const TERMS_PER_LINE: usize = 8;

/// Writes an integer programme whose least objective is the board's par, in the LP format of CPLEX. It is
/// infeasible if the board has no solution. Order rules are refused.
///
/// The variables `p7`, `r7` and `h7` count the presses of button 7, its reverses, and the holds of cell 7.
pub fn lp(out: impl Write, rules: &Rules, board: &Board) -> Result<(), WriteError> {
    let mut out = BufWriter::new(out);
    write(&mut out, &Problem::new(rules, board)?)?;
    Ok(out.flush()?)
}

/// A variable for an unknown, or for its reverse.
struct Variable {
    name: String,
    meaning: String,
    cost: u32,
    is_reverse: bool,
}

fn variables(problem: &Problem, index: usize) -> Vec<Variable> {
    let unknown = &problem.equations.unknowns[index];
    let variable = |name, meaning, is_reverse| Variable { name, meaning, cost: unknown.cost, is_reverse };
    let forwards = |name| variable(name, problem.meaning(unknown.role), false);
    match unknown.role {
        Role::Press(button) if problem.equations.is_two_way => {
            let backwards = format!("backward {}", problem.meaning(unknown.role));
            vec![forwards(format!("p{}", button + 1)), variable(format!("r{}", button + 1), backwards, true)]
        }
        Role::Press(button) => vec![forwards(format!("p{}", button + 1))],
        Role::Hold(cell) => vec![forwards(format!("h{}", cell + 1))],
        Role::CommonState => vec![forwards("s".to_owned())],
    }
}

fn write(out: &mut impl Write, problem: &Problem) -> io::Result<()> {
    let modulus = problem.equations.modulus;
    let variables: Vec<_> =
        (0..problem.equations.unknowns.len()).map(|index| variables(problem, index)).collect();
    let all = || variables.iter().flatten();
    writeln!(out, "\\ {}", problem.title())?;
    all().try_for_each(|variable| writeln!(out, "\\ {}: {}", variable.name, variable.meaning))?;
    writeln!(out, "\\ k1 and so on: how often each cell goes round")?;

    write!(out, "Minimize\n par:")?;
    write_sum(out, all().map(|variable| (variable.cost, variable.name.as_str())))?;
    // The format has no way to write an empty objective, or a model without constraints.
    let placeholder = problem.rows.first().map_or(0, |row| row.cell);
    if all().next().is_none() {
        write!(out, " 0 k{placeholder}")?;
    }
    writeln!(out, "\nSubject To")?;
    for Row { cell, terms, gap } in &problem.rows {
        let terms = terms.iter().flat_map(|&(index, amount)| {
            let amount =
                move |variable: &Variable| if variable.is_reverse { modulus - amount } else { amount };
            variables[index].iter().map(move |variable| (amount(variable).into(), variable.name.as_str()))
        });
        write!(out, " cell{cell}:")?;
        write_sum(out, terms)?;
        writeln!(out, " - {modulus} k{cell} = {gap}")?;
    }
    if problem.rows.is_empty() {
        writeln!(out, " no_cell: k{placeholder} = 0")?;
    }
    writeln!(out, "Bounds")?;
    all().try_for_each(|variable| writeln!(out, " 0 <= {} <= {}", variable.name, modulus - 1))?;
    writeln!(out, "Generals")?;
    all().try_for_each(|variable| writeln!(out, " {}", variable.name))?;
    problem.rows.iter().try_for_each(|row| writeln!(out, " k{}", row.cell))?;
    writeln!(out, "End")
}

fn write_sum<'a>(out: &mut impl Write, terms: impl Iterator<Item = (u32, &'a str)>) -> io::Result<()> {
    for (index, (factor, name)) in terms.enumerate() {
        let gap = match index {
            0 => " ",
            _ if index.is_multiple_of(TERMS_PER_LINE) => "\n  + ",
            _ => " + ",
        };
        match factor {
            1 => write!(out, "{gap}{name}")?,
            _ => write!(out, "{gap}{factor} {name}")?,
        }
    }
    Ok(())
}
