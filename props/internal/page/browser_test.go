package page_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/objcspec/objcspec/model"
	"github.com/objcspec/objcspec/model/objc4"
	"github.com/objcspec/objcspec/model/recordings"
	"github.com/objcspec/objcspec/props/internal/page"
	"github.com/objcspec/objcspec/props/internal/suite"
)

// The checks are in testdata/checks.html, which opens each page in a frame and posts what it found.
func TestThePagesWorkInABrowser(t *testing.T) {
	suite.OnlyInCampaign(t)
	browser := suite.Tool(t, "chromium", "chromium")
	pages := samplePages(t)
	for scheme, flag := range map[string]string{"light": "1", "dark": "0"} {
		t.Run(scheme, func(t *testing.T) {
			got := check(t, browser, pages, "--blink-settings=preferredColorScheme="+flag)
			assert.Equal(t, scheme == "dark", got.Dark)
			assert.Empty(t, got.Failures)
			assert.Greater(t, got.Checks, 100)
		})
	}
}

func samplePages(t *testing.T) map[string]string {
	race := recordings.Races()[1]
	deadlock, _, err := objc4.FindSchedule(t.Context(), race.Program, race.Trace)
	require.NoError(t, err)
	long := model.Plus("application:didReceiveRemoteNotification:fetchCompletionHandler:andAGreatDealMoreThanFitsOnOneLine:")
	wide := model.App(model.Class("A", "", long.Does(model.SendSelf{Sel: long.Name})))
	wide.MaxDepth = 40
	for i := range 12 {
		name := fmt.Sprint("worker", i)
		wide.Threads = append(wide.Threads, model.Thread{Name: name, Body: []model.Stmt{model.Send{To: "A", Sel: long}}})
		wide.Main, wide.Schedule = append(wide.Main, model.Start{Thread: name}), append(wide.Schedule, 1, 1, 1)
	}
	var audit strings.Builder
	require.NoError(t, page.Audit(&audit, "Audit", twoSDKs()))
	return map[string]string{
		"/":         suite.Read(t, "props/internal/page/testdata/checks.html"),
		"/deadlock": timeline(t, deadlock), "/wide": timeline(t, wide), "/audit": audit.String(), "/elsewhere": "<p>elsewhere",
	}
}

type outcome struct {
	Dark     bool
	Checks   int
	Failures []string
}

func check(t *testing.T, browser string, pages map[string]string, flag string) outcome {
	posted := make(chan outcome, 1)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			var got outcome
			assert.NoError(t, json.NewDecoder(r.Body).Decode(&got))
			posted <- got
		}
		w.Header().Set("Content-Type", "text/html")
		fmt.Fprint(w, pages[r.URL.Path])
	}))
	defer server.Close()
	// The browser's helpers may outlive it for a moment, and t.TempDir would fail on what they write.
	profile, err := os.MkdirTemp("", "objcspec-browser")
	require.NoError(t, err)
	defer os.RemoveAll(profile)
	args := strings.Fields("--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync --window-size=1400,900")
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // Chromium does not start as root with its sandbox.
	}
	ctx, stop := context.WithTimeout(t.Context(), 2*time.Minute)
	cmd := exec.CommandContext(ctx, browser, append(args, flag, "--user-data-dir="+profile, server.URL)...)
	require.NoError(t, cmd.Start())
	defer cmd.Wait()
	defer stop()
	select {
	case got := <-posted:
		return got
	case <-ctx.Done():
		require.FailNow(t, "the browser posted no result")
		return outcome{}
	}
}
