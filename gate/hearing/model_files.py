"""What the `hearing` extra downloads."""

from gate.hub import HubModel

RECOGNISER = HubModel(
    "The second hearing's model",
    "openai/whisper-small.en",
    "e8727524f962ee844a7319d92be39ac1bd25655a",
    ("config.json", "tokenizer.json", "model.safetensors"),
    970,
    "HOLDLINE_HEARING_MODEL_DIR",
)
LARGER_RECOGNISER = HubModel(
    "The second hearing's larger model",
    "openai/whisper-medium.en",
    "2e98eb6279edf5095af0c8dedb36bdec0acd172b",
    RECOGNISER.files,
    3060,
    "HOLDLINE_HEARING_LARGER_MODEL_DIR",
)
VOICE_PATHS = {
    name: f"en/en_US/{name}/medium/en_US-{name}-medium.onnx"
    for name in ("ljspeech", "bryce", "john", "kristin", "norman")
} | {"cori": "en/en_GB/cori/high/en_GB-cori-high.onnx"}
VOICES = HubModel(
    "The rehearsal's speech model",
    "rhasspy/piper-voices",
    "787e2bde51f316fdd6727dbe37b765f37c766413",
    tuple(f"{path}{ending}" for path in VOICE_PATHS.values() for ending in ("", ".json")),
    430,
    "HOLDLINE_VOICES_DIR",
)
