// Package terminal draws a Rollroom device in a terminal of 80 by 24 or more. It
// knows no rule and no menu, so it has every mode that the server has.
package terminal

import (
	"context"
	"errors"
	"io"
	"time"

	tea "charm.land/bubbletea/v2"

	client "github.com/rollroom/rollroom/clients/go"
	pb "github.com/rollroom/rollroom/proto/rollroom/v1"
)

// tickEvery keeps the clocks and the state of the connection fresh.
const tickEvery = 250 * time.Millisecond

// Run takes over the terminal until the player quits, ctx ends or the device
// stops. It returns the device's error, if that is why. The caller closes the device.
func Run(ctx context.Context, device *client.Client, in io.Reader, out io.Writer) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	m := &model{ctx: ctx, device: device}
	_, err := tea.NewProgram(m, tea.WithContext(ctx), tea.WithInput(in), tea.WithOutput(out), tea.WithoutSignalHandler()).Run()
	if ctx.Err() != nil {
		return nil
	}
	return errors.Join(err, m.failure)
}

type model struct {
	ctx     context.Context
	device  *client.Client
	frame   frame
	failure error
}

type tick struct{}

func nextTick() tea.Cmd { return tea.Tick(tickEvery, func(time.Time) tea.Msg { return tick{} }) }

// nextView's message is a view, or why there will be no more.
func (m *model) nextView() tea.Cmd {
	shown := m.frame.view
	return func() tea.Msg {
		view, err := m.device.Await(m.ctx, func(view *pb.View) bool { return view != shown })
		if err != nil {
			return err
		}
		return view
	}
}

func (m *model) Init() tea.Cmd { return tea.Batch(m.nextView(), nextTick()) }

func (m *model) Update(message tea.Msg) (tea.Model, tea.Cmd) {
	switch message := message.(type) {
	case *pb.View:
		if message.GetTable() != m.frame.view.GetTable() { // a cursor move keeps the table
			m.frame.readAt = time.Now().Add(-time.Duration(message.GetTableAgeMs()) * time.Millisecond)
		}
		m.frame.view = message
		return m, m.nextView()
	case error:
		m.failure = message
		return m, tea.Quit
	case tick:
		return m, nextTick()
	case tea.WindowSizeMsg:
		m.frame.width, m.frame.height = message.Width, message.Height
	case tea.KeyPressMsg:
		return m, m.press(message.String())
	}
	return m, nil
}

var buttons = map[string]pb.Button{
	"up": pb.Button_BUTTON_UP, "down": pb.Button_BUTTON_DOWN, "left": pb.Button_BUTTON_LEFT, "right": pb.Button_BUTTON_RIGHT,
	"k": pb.Button_BUTTON_UP, "j": pb.Button_BUTTON_DOWN, "h": pb.Button_BUTTON_LEFT, "l": pb.Button_BUTTON_RIGHT,
	"enter": pb.Button_BUTTON_OK, "space": pb.Button_BUTTON_OK,
	"esc": pb.Button_BUTTON_BACK, "backspace": pb.Button_BUTTON_BACK,
	"m": pb.Button_BUTTON_MENU, "[": pb.Button_BUTTON_REWIND, "]": pb.Button_BUTTON_FORWARD,
}

// press sends whole presses, since most terminals report no release.
func (m *model) press(key string) tea.Cmd {
	button, known := buttons[key]
	if len(key) == 1 && key[0] >= '0' && key[0] <= '9' {
		button, known = pb.Button_BUTTON_DIGIT_0+pb.Button(key[0]-'0'), true
	}
	switch {
	case key == "q" || key == "ctrl+c" || button == pb.Button_BUTTON_BACK && m.frame.view.GetScreen().GetBackExits():
		return tea.Quit
	case known:
		_ = m.device.SendKey(button, pb.KeyPhase_KEY_PHASE_PRESS) // nextView reports a device that has stopped
	}
	return nil
}

func (m *model) View() tea.View {
	m.frame.cursor, m.frame.online, m.frame.now = m.device.Cursor(), m.device.Connected(), time.Now()
	m.frame.turnedAway = ""
	if cause := m.device.TurnedAway(); cause != nil {
		m.frame.turnedAway = cause.Reason
	}
	view := tea.NewView(m.frame.draw())
	view.AltScreen, view.WindowTitle = true, "Rollroom"
	return view
}
