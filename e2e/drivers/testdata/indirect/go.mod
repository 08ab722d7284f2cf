module example.com/indirect

go 1.26.0
