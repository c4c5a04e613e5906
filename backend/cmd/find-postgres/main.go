// Command find-postgres prints the PostgreSQL that bahi would run, so that make knows whether to install one.
package main

import (
	"fmt"
	"log"

	"bahi/backend/internal/localdb"
)

func main() {
	folder, err := localdb.FindPrograms("", 0)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(folder)
}
