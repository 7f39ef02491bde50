# Go models that need the standard library alone. From the project's root:
#   openapi-generator-cli generate -c schemas/generators/go.yaml -o DIR
generatorName: go
inputSpec: schemas/1.0/openapi.open.json
globalProperties:
  models: ""
  modelDocs: false
  modelTests: false
  supportingFiles: utils.go
additionalProperties:
  # Role and TextMessageRole would both declare USER.
  enumClassPrefix: true
  useOneOfDiscriminatorLookup: true
# As interface{}, free JSON would lose a null and round a large integer.
typeMappings:
  AnyType: json.RawMessage
  object: map[string]json.RawMessage
inlineSchemaNameMappings:
  ToolCallResultEvent_content: MessageContent
