//! Captures of real games, on a virtual screen. They need Debian's `xvfb`, `xdotool`, `sgt-puzzles` and `lightsoff`.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use fastrand::Rng;
use image::{Rgb, RgbImage};
use unlit_picture::{Options, Reading};

use crate::tally::{read, states};

/// A process that ends with the test.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        // It may have ended already.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

struct Screen {
    _server: Running,
    display: String,
    folder: PathBuf,
}

impl Screen {
    fn new(name: &str) -> Self {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        std::fs::create_dir_all(&folder).unwrap();
        let mut command = Command::new("Xvfb");
        command
            .args("-displayfd 1 -nolisten tcp -noreset -screen 0 1024x768x24 -fbdir".split(' '))
            .arg(&folder);
        let mut server = Running(command.stdout(Stdio::piped()).spawn().expect("Xvfb is installed"));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { _server: server, display: format!(":{number}"), folder }
    }

    /// A program that draws here, and neither reads nor changes the user's settings.
    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .env_clear()
            .env("PATH", "/usr/games:/usr/bin")
            .env("HOME", &self.folder)
            .stderr(Stdio::null());
        command.env("DISPLAY", &self.display).env("GSETTINGS_BACKEND", "memory").env("NO_AT_BRIDGE", "1");
        command.env("DBUS_SESSION_BUS_ADDRESS", "disabled:");
        command
    }

    /// Xvfb keeps the screen as an XWD file: a header, a table of colours, and four bytes for each pixel.
    fn capture(&self) -> RgbImage {
        let file = std::fs::read(self.folder.join("Xvfb_screen0")).unwrap();
        let field = |index: usize| u32::from_be_bytes(file.as_chunks().0[index]);
        let (start, width, height, stride) = (field(0) + 12 * field(19), field(4), field(5), field(12));
        RgbImage::from_fn(width, height, |x, y| {
            Rgb([2, 1, 0].map(|byte| file[(start + y * stride + 4 * x + byte) as usize]))
        })
    }

    /// Does something, and reads the screen once it has changed and come to rest.
    fn read_after<T>(&self, action: impl FnOnce() -> T) -> (T, RgbImage, Reading) {
        let before = self.capture();
        let (result, mut last) = (action(), before.clone());
        for _ in 0..60 {
            std::thread::sleep(Duration::from_secs(1));
            let image = self.capture();
            if image == last
                && image != before
                && let Ok(reading) = read(&image, &Options::default())
            {
                return (result, image, reading);
            }
            last = image;
        }
        panic!("no board appeared within a minute");
    }
}

#[test]
#[ignore = "needs Xvfb and Simon Tatham's Flip"]
fn flip_is_read_as_its_game_id_says() {
    let screen = Screen::new("flip");
    for (columns, rows, kind) in
        [(3, 3, 'c'), (4, 4, 'r'), (5, 5, 'c'), (5, 5, 'r'), (7, 4, 'c'), (12, 12, 'r')]
    {
        let seed = format!("{columns}x{rows}{kind}#1");
        let id = screen.command("sgt-flip").args(["--generate", "1", &seed]).output().unwrap().stdout;
        let id = String::from_utf8(id).unwrap();
        // The ID ends with a bit for each square, in hexadecimal, which is set if the square is dark.
        let digits = id.trim().rsplit(',').next().unwrap().chars().map(|digit| digit.to_digit(16).unwrap());
        let lit: Vec<u8> =
            digits.flat_map(|digit| [8, 4, 2, 1].map(|bit| u8::from(digit & bit == 0))).collect();

        let (_game, _, reading) =
            screen.read_after(|| Running(screen.command("sgt-flip").arg(id.trim()).spawn().unwrap()));
        assert_eq!(states(&reading), lit[..rows * columns].chunks(columns).collect::<Vec<_>>(), "{seed}");
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and GNOME's Lights Off"]
fn lights_off_changes_as_it_should_when_the_cells_that_were_read_are_clicked() {
    let (screen, mut random) = (Screen::new("lightsoff"), Rng::with_seed(1));
    for theme in ["Adwaita", "Adwaita:dark"] {
        let start = || Running(screen.command("lightsoff").env("GTK_THEME", theme).spawn().unwrap());
        let (_game, mut image, mut reading) = screen.read_after(start);
        for _ in 0..5 {
            assert_eq!((reading.rows().len(), reading.cells().count()), (5, 25));
            for cell in reading.cells() {
                let [red, _, blue] =
                    image.get_pixel((cell.centre.x + cell.radius / 2.0) as u32, cell.centre.y as u32).0;
                assert_eq!(cell.state == 1, blue.saturating_sub(red) > 40, "the lit cells are the blue ones");
            }
            let target = *reading.cells().nth(random.usize(..25)).unwrap();
            let is_near =
                |row: usize, column: usize| row.abs_diff(target.row) + column.abs_diff(target.column) <= 1;
            let expected: Vec<u8> =
                reading.cells().map(|cell| cell.state ^ u8::from(is_near(cell.row, cell.column))).collect();

            let click = format!("mousemove {:.0} {:.0} click 1", target.centre.x, target.centre.y);
            (_, image, reading) =
                screen.read_after(|| screen.command("xdotool").args(click.split(' ')).status().unwrap());
            assert_eq!(states(&reading).concat(), expected, "{theme}");
        }
    }
}
