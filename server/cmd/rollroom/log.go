package main

import (
	"io"
	"time"

	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"

	"github.com/rollroom/rollroom/server/internal/node"
)

type logFlags struct {
	Level  zapcore.Level `default:"info" placeholder:"LEVEL" help:"debug, info, warn or error (default: ${default})."`
	Format string        `default:"text" enum:"text,json" help:"text or json."`
}

func (f logFlags) logger(to io.Writer) *zap.Logger {
	format := zap.NewProductionEncoderConfig()
	format.EncodeTime = zapcore.ISO8601TimeEncoder
	encoder := zapcore.NewConsoleEncoder(format)
	if f.Format == "json" {
		encoder = zapcore.NewJSONEncoder(format)
	}
	whole := zapcore.NewCore(encoder, zapcore.Lock(zapcore.AddSync(to)), f.Level)
	// Of one message, the first 20 in a second are kept, then one in 100.
	return zap.New(sampledCore{zapcore.NewSamplerWithOptions(whole, time.Second, 20, 100), whole})
}

// sampledCore thins out a flood of any line but a game's result.
type sampledCore struct {
	zapcore.Core
	whole zapcore.Core
}

func (c sampledCore) With(fields []zapcore.Field) zapcore.Core {
	return sampledCore{c.Core.With(fields), c.whole.With(fields)}
}

func (c sampledCore) Check(entry zapcore.Entry, checked *zapcore.CheckedEntry) *zapcore.CheckedEntry {
	if entry.LoggerName == node.ResultsLog {
		return c.whole.Check(entry, checked)
	}
	return c.Core.Check(entry, checked)
}
