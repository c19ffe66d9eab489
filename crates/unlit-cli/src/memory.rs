//! How much memory a search may take when the user does not say.

use std::fs;
use std::path::Path;

/// Assumed where the system does not tell.
const FALLBACK: u64 = 4 << 30;

/// The tightest of the free memory, the control groups' limits and the address-space limit, less a margin
/// for what searches do not count: stacks, buffers and the allocator's own waste.
pub fn available() -> u64 {
    available_by(&read).unwrap_or(FALLBACK)
}

/// The limit that `ulimit -v` sets, if any.
pub fn address_limit() -> Option<u64> {
    address_limit_by(&read)
}

fn read(path: &Path) -> Option<String> {
    fs::read_to_string(path).ok()
}

fn address_limit_by(read: &dyn Fn(&Path) -> Option<String>) -> Option<u64> {
    number_after(&read(Path::new("/proc/self/limits"))?, "Max address space")
}

fn available_by(read: &dyn Fn(&Path) -> Option<String>) -> Option<u64> {
    let free =
        read(Path::new("/proc/meminfo")).and_then(|text| Some(number_after(&text, "MemAvailable:")? << 10));
    // Each thread reserves addresses that it never uses, so this limit needs a wider margin.
    let addresses = address_limit_by(read).map(|bytes| bytes / 4 * 3);
    let groups = read(Path::new("/proc/self/cgroup")).unwrap_or_default();
    let groups = groups.lines().filter_map(|line| room_in_group(line, read));
    free.into_iter().chain(addresses).chain(groups).min().map(|bytes| bytes / 8 * 7)
}

/// The least room in the control group on this line of `/proc/self/cgroup`, and in those above it.
fn room_in_group(line: &str, read: &dyn Fn(&Path) -> Option<String>) -> Option<u64> {
    let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
    // Only anonymous memory counts as used, since cached files give way.
    let (root, limit_file, used_field) = match controllers {
        "" => ("/sys/fs/cgroup", "memory.max", "anon "),
        "memory" => ("/sys/fs/cgroup/memory", "memory.limit_in_bytes", "total_rss "),
        _ => return None,
    };
    let room = |group: &Path| {
        let folder = Path::new(root).join(group);
        let limit = number_after(&read(&folder.join(limit_file))?, "").filter(|&bytes| bytes < 1 << 62)?;
        let used = read(&folder.join("memory.stat")).and_then(|text| number_after(&text, used_field));
        Some(limit.saturating_sub(used.unwrap_or(0)))
    };
    Path::new(group.trim_start_matches('/')).ancestors().filter_map(room).min()
}

/// The number that follows `name` at the start of a line. A word there, such as `max`, is no limit.
fn number_after(text: &str, name: &str) -> Option<u64> {
    text.lines().find_map(|line| line.strip_prefix(name))?.split_whitespace().next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn available_with(files: &[(&str, &str)]) -> Option<u64> {
        let read =
            |path: &Path| files.iter().find(|file| Path::new(file.0) == path).map(|file| file.1.into());
        available_by(&read)
    }

    #[test]
    fn the_tightest_limit_decides() {
        let mut files = vec![
            ("/proc/meminfo", "MemTotal: 99 kB\nMemAvailable:   16 kB\n"),
            ("/proc/self/cgroup", "0::/jobs/one\n"),
            ("/sys/fs/cgroup/jobs/one/memory.max", "max\n"),
        ];
        assert_eq!(available_with(&files), Some(14 << 10));
        files.push(("/sys/fs/cgroup/jobs/memory.max", "9000\n"));
        files.push(("/sys/fs/cgroup/jobs/memory.stat", "anon 1000\nfile 5000\n"));
        assert_eq!(available_with(&files), Some(7000));
        files.push(("/proc/self/limits", "Max address space   3200   unlimited   bytes\n"));
        assert_eq!(available_with(&files), Some(2100));
    }

    #[test]
    fn reads_the_older_control_groups() {
        let files = [
            ("/proc/self/cgroup", "5:cpu:/\n4:memory:/outside\n"),
            ("/sys/fs/cgroup/memory/memory.limit_in_bytes", "800\n"),
        ];
        assert_eq!(available_with(&files), Some(700));
        assert_eq!(available_with(&[]), None);
    }
}
