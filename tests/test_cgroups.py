"""Threads and memory keep to the limits of a process's cgroups, on mock trees of /proc and /sys."""

import pytest

from sporec.runtime import cgroups, memory, target

V2 = "30 20 0:26 / /sys/fs/cgroup rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate"
V1 = "31 20 0:27 {top} /sys/fs/cgroup/{name} rw - cgroup cgroup rw,{name}"


@pytest.fixture
def machine(tmp_path, monkeypatch):
    """Lays out a host of 64 cores. The files' names start below /sys/fs/cgroup."""
    monkeypatch.setattr(cgroups, "ROOT", tmp_path)
    monkeypatch.setattr(target, "allowed_cores", lambda: set(range(64)))
    monkeypatch.delenv("SPOREC_NUM_THREADS", raising=False)

    def lay_out(own, mounts, files):
        files = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
        for name, text in (files | {"proc/self/cgroup": own, "proc/self/mountinfo": mounts}).items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(f"{text}\n")

    return lay_out


def cfs(folder, quota):
    return {f"{folder}/cpu.cfs_quota_us": quota, f"{folder}/cpu.cfs_period_us": 100000}


CPU_CASES = {
    "a container": ("0::/", V2, {"cpu.max": "200000 100000"}, 2),
    "no quota": ("0::/", V2, {"cpu.max": "max 100000"}, 64),
    "a part of a CPU": ("0::/", V2, {"cpu.max": "2000 100000"}, 1),
    "rounded up": ("0::/", V2, {"cpu.max": "125000 50000"}, 3),
    "more than the cores": ("0::/", V2, {"cpu.max": "9000000 100000"}, 64),
    "nested": ("0::/a/b", V2, {"a/cpu.max": "800000 100000", "a/b/cpu.max": "300000 100000"}, 3),
    "an ancestor": ("0::/a/b:c", V2, {"a/cpu.max": "400000 100000", "a/b:c/cpu.max": "max 100000"}, 4),
    "a sibling": ("0::/a", V2, {"b/cpu.max": "100000 100000"}, 64),
    "outside the namespace": ("0::/../a", V2, {"../a/cpu.max": "100000 100000"}, 64),
    "version 1": (
        "5:cpuset:/other\n4:cpu,cpuacct:/a/b\n0::/",
        V1.format(top="/", name="cpu,cpuacct"),
        cfs("cpu,cpuacct", -1) | cfs("cpu,cpuacct/a", 500000) | cfs("cpu,cpuacct/a/b", -1),
        5,
    ),
    "a mounted subtree": (
        "4:cpu:/docker/my box/inner",
        V1.format(top=r"/docker/my\040box", name="cpu"),
        cfs("cpu", 600000) | cfs("cpu/inner", 200000),
        2,
    ),
    "no table of mounts": ("4:cpu:/docker/box", "", cfs("cpu", 200000), 2),
    "nonsense": ("what", "ever", {"cpu.max": "100000 0"}, 64),
}


@pytest.mark.parametrize("name", CPU_CASES)
def test_threads_follow_the_quota(machine, name):
    *layout, threads = CPU_CASES[name]
    machine(*layout)
    assert target.thread_count() == threads


def test_affinity_and_the_setting_still_count(machine, monkeypatch):
    assert target.thread_count() == 64  # a system without cgroups
    machine("0::/", V2, {"cpu.max": "400000 100000"})
    monkeypatch.setattr(target, "allowed_cores", lambda: {3, 9})
    assert target.thread_count() == 2
    monkeypatch.setenv("SPOREC_NUM_THREADS", "7")
    assert target.thread_count() == 7


@pytest.mark.parametrize(
    "layout",
    [
        ("0::/a/b", V2, {"a/memory.max": 1 << 20, "a/b/memory.max": "max"}),
        (
            "3:memory:/a",
            V1.format(top="/", name="memory"),
            {"memory/memory.limit_in_bytes": (1 << 63) - 4096, "memory/a/memory.limit_in_bytes": 1 << 20},
        ),
    ],
)
def test_memory_follows_the_lowest_limit(machine, layout):
    machine(*layout)
    assert memory.capacity.__wrapped__() == 1 << 20
