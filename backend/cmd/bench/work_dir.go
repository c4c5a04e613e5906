package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	json "github.com/go-json-experiment/json/v1"
)

// workDir holds what the parts of the benchmark hand to each other.
type workDir string

func (f workDir) path(names ...string) string {
	return filepath.Join(string(f), filepath.Join(names...))
}

func (f workDir) write(name string, value any) error {
	text, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return os.WriteFile(f.path(name), text, 0o644)
}

func (f workDir) read(name string, into any) error {
	text, err := os.ReadFile(f.path(name))
	if err != nil {
		return fmt.Errorf("%w: run bench seed first", err)
	}
	return json.Unmarshal(text, into)
}

func (f workDir) record(figure, unit string, samples []float64) error {
	sorted := slices.Sorted(slices.Values(samples))
	fmt.Printf("%s: %.5g %s (%.5g to %.5g)\n", figure, sorted[len(sorted)/2], unit, sorted[0], sorted[len(sorted)-1])
	if err := os.MkdirAll(f.path("figures"), 0o755); err != nil {
		return err
	}
	return f.write(filepath.Join("figures", figure+".json"), map[string]any{"unit": unit, "samples": samples})
}
