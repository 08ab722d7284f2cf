- id: aliaslint
  name: aliaslint
  description: Finds aliasing bugs in Kubernetes controllers.
  language: golang
  entry: aliaslint
  types: [go]
  # A change in one package can be a bug in another, so the whole module is checked.
  pass_filenames: false
