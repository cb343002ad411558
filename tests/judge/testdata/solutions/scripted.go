// A solution whose input is a command that selects its behaviour, to produce each verdict. The correct output is always
// "done". It uses only what OpenJudge's Go has, so that it gets no compatibility note.
package main

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"
)

// On Linux, ps shows only the state of the main thread, so the work must stay on it.
func init() { runtime.LockOSThread() }

func main() {
	for len(os.Args) > 1 { // the child of "spawn"
		createFile(os.Args[1])
		time.Sleep(20 * time.Millisecond)
	}
	var command string
	fmt.Scanf("%s", &command)
	if command == "blank-lines" {
		lines := bytes.Repeat([]byte("\n"), 30_000)
		for range [1000]bool{} {
			os.Stdout.Write(lines)
		}
	}
	if command != "wrong" && command != "trailing-space" && command != "long-output" {
		fmt.Println("done")
	}
	switch command {
	case "wrong":
		fmt.Print("do\u00a0not\r\n")
		fmt.Fprintln(os.Stderr, "debug: \x1b[2J")
	case "trailing-space":
		fmt.Println("done ")
	case "long-output":
		fmt.Println(strings.Repeat("马", 200) + "!")
		fmt.Fprint(os.Stderr, strings.Repeat(strings.Repeat("e", 1000)+"\n", 1000))
	case "exit":
		os.Exit(3)
	case "panic":
		fmt.Println("wrong")
		panic("on purpose")
	case "spin":
		for n := 0; n >= 0; n = (n + 1) % 1000 {
		}
	case "compute":
		for start := time.Now(); time.Since(start) < 500*time.Millisecond; {
		}
	case "echo":
		io.Copy(os.Stdout, os.Stdin)
	case "create-file":
		if found, _ := filepath.Glob("*"); len(found) > 0 {
			fmt.Println(found)
		}
		createFile("create-file")
		os.Mkdir("locked", 0)
	case "spawn":
		spawnChild()
	case "write-stderr":
		createAndAwaitRemoval()
		os.Stderr.Write(make([]byte, 1<<20))
	case "sleep":
		time.Sleep(time.Hour)
	case "endless-output":
		for {
			fmt.Print(strings.Repeat("done\n", 1000))
		}
	case "write-files":
		writeFiles(200)
	case "start-processes":
		for range [300]bool{} {
			exec.Command("/bin/sh", "-c", "kill -STOP $$").Start()
		}
	case "allocate-some":
		allocateMemory(100)
	case "allocate-all":
		allocateMemory(4000)
	}
}

func readRestOfLine() string {
	line, _ := bufio.NewReader(os.Stdin).ReadString('\n')
	return strings.TrimSpace(line)
}

func createFile(path string) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	return file.Close()
}

// spawnChild leaves a child process that keeps recreating the file named on the rest of the line.
func spawnChild() {
	path := readRestOfLine()
	exec.Command(os.Args[0], path).Start()
	for _, err := os.Stat(path); err != nil; _, err = os.Stat(path) {
		time.Sleep(10 * time.Millisecond)
	}
}

// createAndAwaitRemoval creates the file named on the rest of the line, and waits until it is removed.
func createAndAwaitRemoval() {
	path := readRestOfLine()
	for err := createFile(path); err == nil; _, err = os.Stat(path) {
		time.Sleep(10 * time.Millisecond)
	}
}

// writeFiles writes count files of 1 MiB.
func writeFiles(count int) {
	data := make([]byte, 1<<20)
	for i := 0; i < count; i++ {
		if file, err := os.Create(fmt.Sprint("file", i)); err == nil {
			file.Write(data)
			file.Close()
		}
	}
}

// allocateMemory allocates and fills megabytes blocks of 1 MiB.
func allocateMemory(megabytes int) {
	blocks := make([][]byte, megabytes)
	for i := range blocks {
		blocks[i] = bytes.Repeat([]byte{1}, 1<<20)
	}
	runtime.KeepAlive(blocks)
}
