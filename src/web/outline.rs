//! The screen for a screen reader, which cannot see into a canvas: an unseen element over each
//! control and text. It is kept only once the page's first button has asked for it.

use std::collections::HashMap;

use egui::accesskit::{Action, ActionRequest, Node, NodeId, Role, Toggled, TreeId, TreeUpdate};
use gloo_events::EventListener;
use web_sys::HtmlElement;

use super::{Wake, Waker, page};

pub struct Outline {
    waker: Waker,
    /// An element stays the same one for as long as its control does, so a reader keeps its place.
    entries: HashMap<NodeId, OutlineElement>,
    order: Vec<NodeId>,
    focus: Option<NodeId>,
}

struct OutlineElement {
    element: HtmlElement,
    described: Option<Description>,
    _on_click: EventListener,
}

#[derive(PartialEq)]
struct Description {
    words: String,
    attributes: [(&'static str, Option<String>); 6],
}

impl Outline {
    pub fn new(waker: Waker) -> Self {
        Self { waker, entries: HashMap::new(), order: Vec::new(), focus: None }
    }

    /// egui sends the whole tree in each pass. `zoom` is CSS pixels to one of its points.
    pub fn follow(&mut self, update: &TreeUpdate, zoom: f32) {
        let Some(tree) = &update.tree else { return };
        let nodes: HashMap<NodeId, &Node> =
            update.nodes.iter().map(|(id, node)| (*id, node)).collect();
        let mut earlier = std::mem::take(&mut self.entries);
        let mut order = Vec::new();
        let mut to_visit = vec![tree.root];
        while let Some(id) = to_visit.pop() {
            let Some(node) = nodes.get(&id) else { continue };
            to_visit.extend(node.children().iter().rev());
            let Some(description) = describe(node, zoom.into()) else { continue };
            if id == update.focus && self.focus != Some(id) {
                page::element::<HtmlElement>("focused").set_text_content(Some(&description.words));
            }
            let mut entry =
                earlier.remove(&id).unwrap_or_else(|| OutlineElement::new(id, &self.waker));
            entry.show(description);
            self.entries.insert(id, entry);
            order.push(id);
        }
        self.focus = Some(update.focus);
        for entry in earlier.values() {
            entry.element.remove();
        }
        if order != self.order {
            let outline: HtmlElement = page::element("outline");
            for id in &order {
                _ = outline.append_child(&self.entries[id].element);
            }
            self.order = order;
        }
    }
}

impl OutlineElement {
    fn new(id: NodeId, waker: &Waker) -> Self {
        let element: HtmlElement = page::create("div");
        let waker = waker.clone();
        let on_click = EventListener::new(&element, "click", move |_| {
            let request = ActionRequest {
                action: Action::Click,
                target_tree: TreeId::ROOT,
                target_node: id,
                data: None,
            };
            waker.send(Wake::Input(egui::Event::AccessKitActionRequest(request)));
        });
        Self { element, described: None, _on_click: on_click }
    }

    fn show(&mut self, description: Description) {
        if self.described.as_ref() == Some(&description) {
            return;
        }
        self.element.set_text_content(Some(&description.words));
        for (name, value) in &description.attributes {
            _ = match value {
                Some(value) => self.element.set_attribute(name, value),
                None => self.element.remove_attribute(name),
            };
        }
        self.described = Some(description);
    }
}

/// `None` for what only holds other things.
fn describe(node: &Node, zoom: f64) -> Option<Description> {
    let role = match node.role() {
        Role::Label | Role::Image | Role::Meter | Role::ProgressIndicator => None,
        Role::CheckBox => Some("checkbox"),
        Role::RadioButton => Some("radio"),
        Role::Slider => Some("slider"),
        Role::Button
        | Role::ComboBox
        | Role::DisclosureTriangle
        | Role::MultilineTextInput
        | Role::SpinButton
        | Role::TextInput => Some("button"),
        _ => return None,
    };
    let words = match (node.label(), node.value()) {
        (Some(label), Some(value)) if role.is_some() => format!("{label}: {value}"),
        (label, value) => label.or(value)?.into(),
    };
    let bounds = node.bounds()?;
    let [left, top, width, height] =
        [bounds.x0, bounds.y0, bounds.width(), bounds.height()].map(|points| points * zoom);
    let is_on = node.toggled().map(|toggled| (toggled == Toggled::True).to_string());
    let attributes = [
        ("role", role.map(String::from)),
        ("style", Some(format!("left:{left}px;top:{top}px;width:{width}px;height:{height}px"))),
        (if role == Some("button") { "aria-pressed" } else { "aria-checked" }, is_on),
        ("aria-expanded", node.is_expanded().map(|is_open| is_open.to_string())),
        ("aria-disabled", node.is_disabled().then(|| "true".into())),
        ("aria-valuenow", node.numeric_value().map(|value| value.to_string())),
    ];
    Some(Description { words, attributes })
}
