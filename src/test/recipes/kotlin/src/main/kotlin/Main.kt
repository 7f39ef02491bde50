import kotlinx.serialization.SerializationException
import kotlinx.serialization.json.*
import kotlinx.serialization.serializer
import org.openapitools.client.models.*

val json = Json { ignoreUnknownKeys = true }

fun pick(event: Event): String? = when (event) {
    is Event.TextMessageContentWrapper -> event.value.delta
    is Event.RunFinishedWrapper -> when (val outcome = event.value.outcome) {
        is RunFinishedOutcome.InterruptWrapper -> outcome.value.interrupts.first().id
        else -> null
    }
    else -> null
}

fun answer(definition: String, document: String) = buildJsonObject {
    val serializer = serializer(Class.forName("org.openapitools.client.models.$definition"))
    try {
        val model = json.decodeFromString(serializer, document)
        put("json", json.parseToJsonElement(json.encodeToString(serializer, model)))
        if (model is Event) {
            put("member", model.javaClass.getMethod("getValue").returnType.simpleName)
            put("picked", pick(model))
        }
        if (model is Event.StateDeltaWrapper) {
            json.decodeFromJsonElement<List<JsonPatchOperation>>(model.value.delta)
        }
    } catch (e: SerializationException) {
        put("error", e.message)
    }
}

fun main() = System.`in`.bufferedReader().forEachLine { line ->
    val (definition, document) = line.split("\t", limit = 2)
    System.out.write("${answer(definition, document)}\n".toByteArray())
}
