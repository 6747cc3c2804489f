//! A few whole machines, to start from.

use crate::sim::{Key, PolicyName, Present, Setting, Settings, Value};
use crate::units::MILLISECOND;

#[derive(Debug)]
pub struct Preset {
    pub name: &'static str,
    pub about: &'static str,
    /// Where it differs from the defaults.
    settings: &'static [Setting],
}

const fn present(mode: Present) -> Setting {
    (Key::Present, Value::Word(mode.name()))
}

const fn cost(key: Key, milliseconds: i64) -> Setting {
    (key, Value::Time(milliseconds * MILLISECOND))
}

pub static PRESETS: &[Preset] = &[
    Preset {
        name: "Plain",
        about: "The defaults: 60 Hz with vsync, and a GPU that takes no time.",
        settings: &[],
    },
    Preset {
        name: "Console",
        about: "Double-buffered, at 60 Hz: the CPU and the GPU take turns, and must fit in one refresh together. They take 15 ms.",
        settings: &[cost(Key::RenderCost, 5), cost(Key::GpuCost, 10)],
    },
    Preset {
        name: "PC, full queue",
        about: "A fast PC with vsync and a queue of three frames. It is smooth, and each picture is 50 ms old.",
        settings: &[cost(Key::GpuCost, 3), (Key::Queue, Value::Number(3.0))],
    },
    Preset {
        name: "Variable refresh",
        about: "A display of up to 144 Hz that waits for each frame, and a limit of 141 fps that keeps the queue empty.",
        settings: &[
            (Key::RefreshHz, Value::Number(144.0)),
            present(Present::Vrr),
            cost(Key::GpuCost, 3),
            (Key::Queue, Value::Number(3.0)),
            (Key::FrameLimit, Value::Number(141.0)),
        ],
    },
    Preset {
        name: "Server",
        about: "Nothing is drawn. The loop sleeps until its next tick is due.",
        settings: &[present(Present::None)],
    },
];

impl Preset {
    /// A value for every key of a machine.
    pub fn settings(&self) -> impl Iterator<Item = Setting> {
        let mut whole = Settings::defaults(PolicyName::default());
        whole.set_all(self.settings);
        whole.all().filter(|(key, _)| key.is_machine())
    }

    pub fn describes(&self, lane: &Settings) -> bool {
        self.settings().all(|(key, value)| lane.get(key) == value)
    }
}
