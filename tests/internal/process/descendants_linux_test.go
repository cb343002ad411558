//go:build !likemac

package process

import (
	"os"
	"os/exec"
	"slices"
	"testing"
)

// buildChildPIDLookup is for kernels that lack what readChildPIDs needs.
func TestScanChildrenFindsAChild(t *testing.T) {
	child := exec.Command("/bin/sh", "-c", ":")
	if err := child.Start(); err != nil {
		t.Fatal(err)
	}
	defer child.Wait()
	listChildren, pid := buildChildPIDLookup(), child.Process.Pid
	if children := listChildren(os.Getpid()); !slices.Contains(children, pid) || listChildren(pid) != nil {
		t.Errorf("got the children %v and the grandchildren %v, want %d and none", children, listChildren(pid), pid)
	}
}
