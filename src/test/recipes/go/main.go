package main

import (
	"bufio"
	"encoding/json"
	"os"
	"reflect"
	"strings"

	agui "recipe/models"
)

var definitions = map[string]any{
	"AgentCapabilities":      agui.AgentCapabilities{},
	"Event":                  agui.Event{},
	"FileSource":             agui.FileSource{},
	"Interrupt":              agui.Interrupt{},
	"MultiAgentCapabilities": agui.MultiAgentCapabilities{},
	"ResumeEntry":            agui.ResumeEntry{},
	"RunAgentInput":          agui.RunAgentInput{},
	"Tool":                   agui.Tool{},
	"ToolMessage":            agui.ToolMessage{},
	"UserMessage":            agui.UserMessage{},
}

func pick(event *agui.Event) any {
	switch e := event.GetActualInstance().(type) {
	case *agui.TextMessageContentEvent:
		return e.Delta
	case *agui.RunFinishedEvent:
		if outcome, ok := e.Outcome.GetActualInstance().(*agui.RunFinishedInterruptOutcome); ok {
			return outcome.Interrupts[0].Id
		}
	}
	return nil
}

func answer(definition, document string) map[string]any {
	model := reflect.New(reflect.TypeOf(definitions[definition])).Interface()
	if err := json.Unmarshal([]byte(document), model); err != nil {
		return map[string]any{"error": err.Error()}
	}
	event, isEvent := model.(*agui.Event)
	if !isEvent {
		return map[string]any{"json": model}
	}
	member := event.GetActualInstanceValue()
	if member == nil {
		return map[string]any{"member": nil}
	}
	return map[string]any{"json": event, "member": reflect.TypeOf(member).Name(), "picked": pick(event)}
}

func main() {
	lines := bufio.NewScanner(os.Stdin)
	lines.Buffer(nil, 1<<24)
	for lines.Scan() {
		definition, document, _ := strings.Cut(lines.Text(), "\t")
		if err := json.NewEncoder(os.Stdout).Encode(answer(definition, document)); err != nil {
			panic(err)
		}
	}
}
