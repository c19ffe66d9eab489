//! What people call a colour.

use crate::colour::Colour;

/// Each name, and the hue at which it gives way to the next.
const HUES: [(&str, f32); 9] = [
    ("red", 14.0),
    ("orange", 44.0),
    ("yellow", 72.0),
    ("green", 165.0),
    ("cyan", 195.0),
    ("blue", 252.0),
    ("purple", 312.0),
    ("pink", 342.0),
    ("red", 360.0),
];

fn name(colour: Colour) -> &'static str {
    let (chroma, value) = (colour.chroma(), colour.value());
    if chroma < 24.0 + 0.06 * value {
        return [("black", 45.0), ("grey", 225.0)]
            .iter()
            .find(|grey| value < grey.1)
            .map_or("white", |grey| grey.0);
    }
    match HUES.iter().find(|hue| colour.hue() < hue.1).map_or("red", |hue| hue.0) {
        "orange" if value < 170.0 => "brown",
        "red" if colour.luma > 165.0 => "pink",
        name => name,
    }
}

/// A different name for each colour. Two of a kind are `dark-grey` and `light-grey`, and more are numbered from the
/// darkest, as `grey1`.
pub(super) fn distinct(colours: &[Colour]) -> Vec<String> {
    let mut names: Vec<&str> = colours.iter().copied().map(name).collect();
    // There is no light black or dark white.
    let is_repeated = |name| names.iter().filter(|&&other| other == name).count() > 1;
    for name in ["black", "white"].into_iter().filter(|&name| is_repeated(name)).collect::<Vec<_>>() {
        names.iter_mut().filter(|other| **other == name).for_each(|other| *other = "grey");
    }
    let distinct = |(index, &colour): (usize, &Colour)| {
        let name = names[index];
        let kin = || colours.iter().enumerate().filter(|other| names[other.0] == name);
        let darker = kin().filter(|&(other, kin)| (kin.luma, other) < (colour.luma, index)).count();
        match kin().count() {
            1 => name.to_owned(),
            2 => format!("{}-{name}", ["dark", "light"][darker]),
            _ => format!("{name}{}", darker + 1),
        }
    };
    colours.iter().enumerate().map(distinct).collect()
}

/// Whether a person's spelling is that of a name.
pub(super) fn is_spelling(spelling: &str, name: &str) -> bool {
    let plain = |word: &str| word.to_lowercase().replace(['-', '_', ' '], "").replace("gray", "grey");
    plain(spelling) == plain(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(codes: &[u32]) -> String {
        let colour = |code: &u32| {
            let [_, red, green, blue] = code.to_be_bytes().map(f32::from);
            Colour::from_rgb(red, green, blue)
        };
        distinct(&codes.iter().map(colour).collect::<Vec<_>>()).join(" ")
    }

    #[test]
    fn the_colours_of_css_have_their_own_names() {
        assert_eq!(
            names(&[0, 0x808080, 0xffffff, 0xff0000, 0xffa500, 0xffff00]),
            "black grey white red orange yellow"
        );
        assert_eq!(
            names(&[0x8000, 0xffff, 0xff, 0x800080, 0xffc0cb, 0x8b4513]),
            "green cyan blue purple pink brown"
        );
    }

    #[test]
    fn colours_of_one_name_are_told_apart() {
        assert_eq!(
            names(&[0xff00, 0x4000, 0x999999, 0x555555, 0x555555]),
            "light-green dark-green grey3 grey1 grey2"
        );
        assert_eq!(names(&[0, 0x202020, 0xffffff]), "dark-grey light-grey white");
        assert!(is_spelling("Dark Gray", "dark-grey") && !is_spelling("grey", "dark-grey"));
    }
}
