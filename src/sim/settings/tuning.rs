//! Reading and changing a lane's settings by key, as far as its policy has a use for each.

use crate::sim::{Cost, Draw, Key, PolicyName, Setting, Settings, UsedBy, Value, limits};

impl Settings {
    pub fn defaults(policy: PolicyName) -> Self {
        let mut settings = Self::default();
        for key in Key::all() {
            settings.store(key, key.spec().default);
        }
        settings.policy = policy;
        for own in policy.spec().keys {
            settings.store(own.key, own.default);
        }
        if policy.spec().interpolation_name.is_some() {
            settings.draw = Draw::Latest;
        }
        settings
    }

    pub fn uses(&self, key: Key) -> bool {
        match key.spec().used_by {
            UsedBy::SomePolicies => self.policy.spec().key(key).is_some(),
            UsedBy::Client => self.is_a_client,
            _ => !self.policy.spec().ignores.contains(&key),
        }
    }

    pub fn is_scripted(&self) -> bool {
        self.policy == PolicyName::Script
    }

    pub fn get(&self, key: Key) -> Value {
        (key.spec().field.get)(self)
    }

    /// Takes a value that the key accepts. A key that the policy has no use for is passed over.
    pub fn set(&mut self, key: Key, value: Value) {
        if !self.uses(key) {
            return;
        }
        let old_policy = self.policy;
        self.store(key, value);
        if self.policy != old_policy {
            self.take_policy_defaults();
        }
    }

    /// In order, so a policy should come before its own keys.
    pub fn set_all<'a>(&mut self, settings: impl IntoIterator<Item = &'a Setting>) {
        for &(key, value) in settings {
            self.set(key, value);
        }
    }

    /// The wanted settings that would change anything, with a render cost that vsync off can live with.
    pub fn differences(mut self, wanted: impl IntoIterator<Item = Setting>) -> Vec<Setting> {
        let mut changed = Vec::new();
        for (key, value) in wanted {
            if self.uses(key) && self.get(key) != value {
                self.set(key, value);
                changed.push((key, value));
            }
        }
        if self.renders_too_cheaply() {
            let least = limits::LEAST_RENDER_COST_UNSYNCED;
            let raised = Cost { least, most: self.render_cost.most.max(least) };
            changed.retain(|(key, _)| *key != Key::RenderCost);
            changed.push((Key::RenderCost, raised.into()));
        }
        changed
    }

    /// `vsync` is another spelling of `present`. This gives the `present` that it stands for when it
    /// is set over these settings, and leaves any other setting as it is.
    pub fn spelled_as_present(&self, setting: Setting) -> Setting {
        match setting {
            (Key::Vsync, Value::Flag(is_on)) => {
                (Key::Present, Value::Word(self.present.with_vsync(is_on).name()))
            }
            _ => setting,
        }
    }

    /// Every key with its value, the policy first.
    pub fn all(self) -> impl Iterator<Item = Setting> {
        Key::all().map(move |key| (key, self.get(key)))
    }

    /// The share of real time that the ticks' cost takes. From 1 up, the loop can never catch up.
    pub fn load(&self) -> f64 {
        if !self.uses(Key::TickHz) || self.infers_rate {
            return 0.0;
        }
        self.pace() * self.tick_cost.mean() as f64 / self.period() as f64
    }

    /// The time that its policy is given for each second of the clock's.
    pub fn pace(&self) -> f64 {
        if self.policy.spec().scales_step { 1.0 } else { self.time_scale }
    }

    fn store(&mut self, key: Key, value: Value) {
        (key.spec().field.set)(self, value);
    }

    /// A new policy brings its own defaults, except for the tick rate and the way of drawing.
    fn take_policy_defaults(&mut self) {
        let defaults = Self::defaults(self.policy);
        self.infers_rate = defaults.infers_rate;
        for key in Key::all() {
            if key.is_reset_by_a_policy() {
                self.store(key, defaults.get(key));
            }
        }
    }
}
