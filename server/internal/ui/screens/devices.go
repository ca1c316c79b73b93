package screens

import (
	"fmt"
	"hash/crc32"
	"time"

	"github.com/rollroom/rollroom/server/internal/ui"
	"github.com/rollroom/rollroom/server/internal/ui/text"
)

func init() {
	ui.Register[Devices]("devices", ui.InMenus|ui.Private, "The player's devices, to remove them from one.")
}

// Devices lists the oldest first.
type Devices struct{}

// deviceNumber is how people tell devices apart. It gives no access.
func deviceNumber(device string) string {
	return fmt.Sprintf("%04d", crc32.ChecksumIEEE([]byte(device))%10_000)
}

// Feed implements ui.Fed.
func (Devices) Feed(*ui.Context) ui.Feed { return ui.DeviceVisits{} }

// Page implements ui.Screen.
func (Devices) Page(c *ui.Context) ui.Page {
	p := ui.Page{Title: say("devices.title"), Picture: c.Picture()}
	p.Say(say("devices.body", clip(c.Profile.GetName(), nameBytes)))
	for _, device := range c.Profile.DevicesOf(c.Player) {
		p.Add(ui.Row{Key: device, Label: say("devices.device", deviceNumber(device)), Detail: lastUsed(c, device), Choose: removeFrom(c, device)})
	}
	return p
}

func lastUsed(c *ui.Context, device string) text.Text {
	day, known := ui.Read(c, ui.DeviceVisits{})[device]
	switch days := int(c.Now.Sub(time.Unix(0, 0))/(24*time.Hour)) - int(day); {
	case device == c.Device:
		return say("devices.this")
	case !known:
		return text.Text{}
	case days <= 0:
		return say("devices.today")
	default:
		return say("devices.used", days)
	}
}

// removeFrom deletes a player whom nothing could bring back.
func removeFrom(c *ui.Context, device string) ui.Action {
	remove := ui.Do(ui.RemoveDevice{Device: device})
	switch {
	case c.SeveralDevices():
		return askFirst(true, removeDevice, remove)
	case c.Profile.GetRecoveryHash() != "":
		return askFirst(true, leaveLastDevice, remove)
	default:
		return ui.Open(ConfirmForget{})
	}
}
