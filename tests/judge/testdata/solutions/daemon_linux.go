// A solution that leaves a temporary file and a child in a session of its own,
// and adds both process ids to the file $PIDS. Then, if $LINGER is set, it sleeps.
package main

import (
	"fmt"
	"os"
	"os/exec"
	"syscall"
	"time"
)

func main() {
	if len(os.Args) > 1 {
		time.Sleep(time.Hour)
	}
	child := exec.Command(os.Args[0], "child")
	child.Stdout = os.Stdout
	child.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := child.Start(); err != nil {
		panic(err)
	}
	os.CreateTemp("", "create-file")
	pidFile, _ := os.OpenFile(os.Getenv("PIDS"), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	fmt.Fprintln(pidFile, os.Getpid(), child.Process.Pid)
	fmt.Println("done")
	if os.Getenv("LINGER") != "" {
		time.Sleep(time.Hour)
	}
}
