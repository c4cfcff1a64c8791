"""Classify an image with ResNet-18, with timm's ImageNet weights. Needs the `models` extra."""

import argparse

import numpy as np

import mindspore as ms
from mindspore import nn, ops

MODEL = "timm/resnet18.a1_in1k"
BLOCKS = {18: (2, 2, 2, 2), 50: (3, 4, 6, 3)}
SIDE, CROPPED_SHARE = 224, 0.95
MEAN, DEVIATION = np.float32([0.485, 0.456, 0.406]), np.float32([0.229, 0.224, 0.225])
TORCH_NAMES = {"gamma": "weight", "beta": "bias", "moving_mean": "running_mean", "moving_variance": "running_var"}


def conv(inputs: int, outputs: int, size: int, stride: int = 1) -> nn.Conv2d:
    return nn.Conv2d(inputs, outputs, size, stride, pad_mode="pad", padding=size // 2)


def shortcut(inputs: int, outputs: int, stride: int) -> nn.SequentialCell | None:
    if inputs == outputs and stride == 1:
        return None
    return nn.SequentialCell([conv(inputs, outputs, 1, stride), nn.BatchNorm2d(outputs)])


class BasicBlock(nn.Cell):
    expansion = 1

    def __init__(self, inputs: int, width: int, stride: int) -> None:
        super().__init__()
        self.conv1, self.bn1 = conv(inputs, width, 3, stride), nn.BatchNorm2d(width)
        self.conv2, self.bn2 = conv(width, width, 3), nn.BatchNorm2d(width)
        self.downsample = shortcut(inputs, width, stride)

    def construct(self, x: ms.Tensor) -> ms.Tensor:
        y = ops.relu(self.bn1(self.conv1(x)))
        y = self.bn2(self.conv2(y))
        return ops.relu(y + (x if self.downsample is None else self.downsample(x)))


class Bottleneck(nn.Cell):
    expansion = 4

    def __init__(self, inputs: int, width: int, stride: int) -> None:
        super().__init__()
        outputs = width * self.expansion
        self.conv1, self.bn1 = conv(inputs, width, 1), nn.BatchNorm2d(width)
        self.conv2, self.bn2 = conv(width, width, 3, stride), nn.BatchNorm2d(width)
        self.conv3, self.bn3 = conv(width, outputs, 1), nn.BatchNorm2d(outputs)
        self.downsample = shortcut(inputs, outputs, stride)

    def construct(self, x: ms.Tensor) -> ms.Tensor:
        y = ops.relu(self.bn1(self.conv1(x)))
        y = ops.relu(self.bn2(self.conv2(y)))
        y = self.bn3(self.conv3(y))
        return ops.relu(y + (x if self.downsample is None else self.downsample(x)))


class ResNet(nn.Cell):
    """ResNet-18 or ResNet-50."""

    def __init__(self, depth: int = 18, classes: int = 1000) -> None:
        super().__init__()
        if depth not in BLOCKS:
            raise ValueError(f"depth must be one of {list(BLOCKS)}, got {depth}")
        self.conv1, self.bn1 = conv(3, 64, 7, 2), nn.BatchNorm2d(64)
        self.pool = nn.MaxPool2d(3, 2, pad_mode="pad", padding=1)
        block, channels, stages = BasicBlock if depth == 18 else Bottleneck, 64, []
        for stage, count in enumerate(BLOCKS[depth]):
            width, blocks = 64 << stage, []
            for at in range(count):
                blocks.append(block(channels, width, 2 if stage and not at else 1))
                channels = width * block.expansion
            stages.append(nn.SequentialCell(blocks))
        self.layer1, self.layer2, self.layer3, self.layer4 = stages
        self.fc = nn.Dense(channels, classes)

    def construct(self, images: ms.Tensor) -> ms.Tensor:
        x = self.pool(ops.relu(self.bn1(self.conv1(images))))
        x = self.layer4(self.layer3(self.layer2(self.layer1(x))))
        return self.fc(x.mean((2, 3)))


def pretrained() -> ResNet:
    from huggingface_hub import hf_hub_download  # here, so that the network alone needs no extra
    from safetensors.numpy import load_file

    net, weights = ResNet(18), load_file(hf_hub_download(MODEL, "model.safetensors"))
    for name, parameter in net.parameters_and_names():
        layer, _, kind = name.rpartition(".")
        parameter.set_data(ms.Tensor(weights[f"{layer}.{TORCH_NAMES.get(kind, kind)}"]))
    return net


def read_image(path: str) -> np.ndarray:
    """The middle of the image, as a normalised batch of one."""
    from PIL import Image, ImageOps

    with Image.open(path) as file:
        image = ImageOps.exif_transpose(file).convert("RGB")
    middle = ImageOps.fit(image, (SIDE, SIDE), Image.Resampling.BICUBIC, bleed=(1 - CROPPED_SHARE) / 2)
    pixels = (np.asarray(middle, np.float32) / 255 - MEAN) / DEVIATION
    return np.ascontiguousarray(pixels.transpose(2, 0, 1)[None])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("image", help="a file that Pillow can read")
    parser.add_argument("--device", default="CPU", choices=["CPU", "GPU"])
    options = parser.parse_args()
    try:
        pixels = read_image(options.image)
    except OSError as error:
        parser.error(str(error))
    ms.set_context(mode=ms.GRAPH_MODE, device_target=options.device)
    chances = ops.softmax(pretrained()(ms.Tensor(pixels))).asnumpy()[0]
    for label in np.argsort(-chances)[:5]:
        print(f"{chances[label]:6.1%}  ImageNet class {label}")


if __name__ == "__main__":
    main()
