//! `unlit solve --output png`: the answer, drawn on the picture that the board came from.

use std::io::Write;

use unlit::Answer;
use unlit::batch::Tally;
use unlit::session::Session;
use unlit_text::write::Caption;

use crate::args::{BoardArgs, Pictured, Search, explain};
use crate::console::{Stdout, note};
use crate::{Failure, Status};

pub fn run(boards: &BoardArgs, session: &Session, search: &Search) -> Result<Status, Failure> {
    if Stdout::is_terminal() {
        return Err(Failure::new("png is not for a terminal; send it to a file, as in `> answer.png`"));
    }
    let Some(Pictured { picture, reading, entry }) = boards.lone_picture(session)? else {
        return Err(Failure::new(
            "png marks the answer on a picture, so it needs just one as its input; svg draws any board",
        ));
    };
    let answer = session.solve(&entry, &search.limits.with_any_repair())?;
    search.monitor.finish();
    match (&answer, answer.solution()) {
        (_, Some(solution)) => {
            let marked = picture.marked(&reading, &entry.rules, solution).and_then(|marked| marked.to_png());
            note(Caption::of(&answer));
            Stdout.write_all(&marked.map_err(Failure::new)?)?;
        }
        (Answer::Unknown(limit), _) => note(format_args!("no answer: {}", explain(*limit))),
        _ => note(
            "the board has no solution, so there is nothing to mark; without --output, a drawing shows why",
        ),
    }
    Ok(search.status(Tally {
        negative: matches!(answer, Answer::Unsolvable(_)).into(),
        unproven: matches!(answer, Answer::Feasible(_)).into(),
        unknown: matches!(answer, Answer::Unknown(_)).into(),
    }))
}
