#[allow(dead_code, unused_imports)]
mod models;

use models::*;
use serde::{de::DeserializeOwned, Serialize};
use serde_json::{json, Result, Value};

fn pick(event: &Event) -> Option<&str> {
    match event {
        Event::TextMessageContentEvent(e) => Some(&e.delta),
        Event::RunFinishedEvent(e) => match &e.outcome {
            Some(RunFinishedOutcome::RunFinishedInterruptOutcome(o)) => Some(&o.interrupts[0].id),
            _ => None,
        },
        _ => None,
    }
}

fn event(document: &str) -> Result<Value> {
    let event: Event = serde_json::from_str(document)?;
    let debug = format!("{event:?}");
    Ok(json!({"json": event, "member": debug.split('(').next(), "picked": pick(&event)}))
}

fn other<T: Serialize + DeserializeOwned>(document: &str) -> Result<Value> {
    Ok(json!({"json": serde_json::from_str::<T>(document)?}))
}

fn main() {
    for line in std::io::stdin().lines().map(|line| line.unwrap()) {
        let (definition, document) = line.split_once('\t').unwrap();
        let answer = match definition {
            "AgentCapabilities" => other::<AgentCapabilities>(document),
            "Event" => event(document),
            "FileSource" => other::<FileSource>(document),
            "Interrupt" => other::<Interrupt>(document),
            "MultiAgentCapabilities" => other::<MultiAgentCapabilities>(document),
            "ResumeEntry" => other::<ResumeEntry>(document),
            "RunAgentInput" => other::<RunAgentInput>(document),
            "Tool" => other::<Tool>(document),
            "ToolMessage" => other::<ToolMessage>(document),
            "UserMessage" => other::<UserMessage>(document),
            _ => panic!("no model for {definition}"),
        };
        println!("{}", answer.unwrap_or_else(|e| json!({"error": e.to_string()})));
    }
}
